package dev.tenon.client.internal.engine.planning;

import static java.util.Comparator.comparing;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.state.StoredObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A plan while it is being made: the refreshed state, and the changes so far. */
final class Draft {
  private final Map<ObjectAddress, StoredObject> objects = new HashMap<>();
  private final Map<ConfigResource, List<ObjectAddress>> storedByBlock = new LinkedHashMap<>();
  private final Map<ResourceInstance, ResourceInstance> origins;
  private final Map<ObjectAddress, ResourceChange> changes = new LinkedHashMap<>();
  private final SortedMap<ObjectAddress, ResourceChange> drift = new TreeMap<>();
  private final Map<ConfigResource, Set<ModuleInstance>> pending = new HashMap<>();
  private final Set<ResourceInstance> updated = new HashSet<>();

  /** {@code origins} has, by its new address, the stored one of each instance that moves. */
  Draft(State state, Map<ResourceInstance, ResourceInstance> origins) {
    this.origins = origins;
    Map<ResourceInstance, ResourceInstance> destinations = new HashMap<>();
    Map<ConfigResource, Set<ConfigResource>> renamed = new HashMap<>();
    origins.forEach(
        (to, from) -> {
          destinations.put(from, to);
          renamed.computeIfAbsent(from.config(), any -> new HashSet<>()).add(to.config());
        });
    state
        .objects()
        .forEach(
            (address, object) -> {
              ResourceInstance instance =
                  destinations.getOrDefault(address.instance(), address.instance());
              ObjectAddress moved = new ObjectAddress(instance, address.deposedKey());
              objects.put(moved, object);
              storedByBlock.computeIfAbsent(instance.config(), any -> new ArrayList<>()).add(moved);
            });
    if (!renamed.isEmpty()) {
      objects.replaceAll((address, object) -> following(object, renamed));
    }
  }

  /** A dependency that has moved must still be destroyed after its dependent. */
  private static StoredObject following(
      StoredObject object, Map<ConfigResource, Set<ConfigResource>> renamed) {
    List<ConfigResource> dependencies = new ArrayList<>(object.dependencies());
    object.dependencies().forEach(one -> dependencies.addAll(renamed.getOrDefault(one, Set.of())));
    return object.withDependencies(dependencies);
  }

  Map<ObjectAddress, StoredObject> objects() {
    return objects;
  }

  /** The addresses that a block had in state, once moved. */
  List<ObjectAddress> storedAt(ConfigResource block) {
    return storedByBlock.getOrDefault(block, List.of());
  }

  Map<ResourceInstance, ResourceInstance> origins() {
    return origins;
  }

  ResourceInstance previous(ResourceInstance instance) {
    return origins.getOrDefault(instance, instance);
  }

  void add(ResourceChange change) {
    ResourceInstance instance = change.instance();
    changes.put(
        change.address(), origins.containsKey(instance) ? change.from(previous(instance)) : change);
    if (change.action() != Action.NO_OP && instance.isManaged()) {
      pending.computeIfAbsent(instance.config(), any -> new HashSet<>()).add(instance.module());
    }
    if (change.action() == Action.UPDATE || change.action().isReplace()) {
      updated.add(instance.withKey(InstanceKey.NONE));
    }
  }

  void addDrift(ResourceChange change) {
    drift.put(change.address(), change.from(previous(change.instance())));
  }

  @Nullable ResourceChange changeOf(ResourceInstance instance) {
    return changes.get(ObjectAddress.current(instance));
  }

  /** Whether an instance of this resource, whatever its key, is updated or replaced. */
  boolean updatesAny(ResourceInstance resource) {
    return updated.contains(resource);
  }

  /** Whether one of these blocks has work to do that could concern a reader in {@code module}. */
  boolean hasPending(List<ConfigResource> blocks, ModuleInstance module) {
    for (ConfigResource block : blocks) {
      Set<ModuleInstance> busy = pending.get(block);
      if (busy != null && (!block.module().equals(module.path()) || busy.contains(module))) {
        return true;
      }
    }
    return false;
  }

  /** They arrive nearly in order, so one sort is cheaper than keeping them sorted. */
  List<ResourceChange> changes() {
    return changes.values().stream().sorted(comparing(ResourceChange::address)).toList();
  }

  List<ResourceChange> drift() {
    return List.copyOf(drift.values());
  }
}
