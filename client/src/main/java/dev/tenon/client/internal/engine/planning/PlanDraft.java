package dev.tenon.client.internal.engine.planning;

import static java.util.Comparator.comparing;

import com.google.common.collect.Maps;
import dev.tenon.client.internal.address.ConfigNode;
import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.engine.secrets.NamedPart;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.Reason;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plan while it is being made: the refreshed state, and the changes so far. */
final class PlanDraft {
  private final MovedState start;
  private final Map<ObjectAddress, StoredObject> objects;
  private final Map<ConfigResource, List<ObjectAddress>> storedByBlock = new HashMap<>();
  private final Map<ObjectAddress, ResourceChange> changes = new LinkedHashMap<>();
  private final SortedMap<ObjectAddress, ResourceChange> drift = new TreeMap<>();
  private final Map<ConfigResource, Set<ModuleInstance>> pending = new HashMap<>();
  private final Map<ConfigResource, List<ResourceChange>> actions = new HashMap<>();
  private final Set<ResourceInstance> altered = new HashSet<>();
  private final Set<ResourceInstance> onlyInState = new HashSet<>();
  private final Set<ResourceInstance> unprotected = new HashSet<>();
  private final Set<ResourceInstance> unread = new HashSet<>();
  private final Map<ResourceInstance, Value> ruledOut = new HashMap<>();
  private final List<ObjectAddress> reviewed = new ArrayList<>();

  PlanDraft(MovedState start) {
    this.start = start;
    this.objects = new LinkedHashMap<>(start.objects());
    objects
        .keySet()
        .forEach(
            address ->
                storedByBlock
                    .computeIfAbsent(address.instance().config(), any -> new ArrayList<>())
                    .add(address));
  }

  Map<ObjectAddress, StoredObject> objects() {
    return objects;
  }

  /** As they were before any refresh. */
  Map<ObjectAddress, StoredObject> startingObjects() {
    return start.objects();
  }

  boolean has(ResourceInstance instance) {
    return objects.containsKey(ObjectAddress.current(instance));
  }

  /** The addresses that a block had in state, once moved. */
  List<ObjectAddress> storedAt(ConfigResource block) {
    return storedByBlock.getOrDefault(block, List.of());
  }

  Map<ResourceInstance, ResourceInstance> origins() {
    return start.origins();
  }

  ResourceInstance previous(ResourceInstance instance) {
    return origins().getOrDefault(instance, instance);
  }

  /** Notes that an instance was compared with its configuration. */
  void review(ResourceInstance instance) {
    reviewed.add(ObjectAddress.current(instance));
  }

  List<ObjectAddress> reviewed() {
    return reviewed;
  }

  void leaveUnread(ResourceInstance instance) {
    unread.add(instance);
  }

  int unread() {
    return unread.size();
  }

  /** Says of an update, before it is added, that it changes only what state keeps of the object. */
  void touchesOnlyState(ResourceInstance instance) {
    onlyInState.add(instance);
  }

  /** Sets what the state is to say of {@code lifecycle.destroy}, if it has the object. */
  void skipDestroy(ObjectAddress address, boolean flag) {
    objects.computeIfPresent(address, (any, object) -> object.withSkipDestroy(flag));
  }

  /** Says of an instance, before its change is added, that it is protected no longer. */
  void liftsProtection(ResourceInstance instance) {
    unprotected.add(instance);
  }

  void add(ResourceChange planned) {
    boolean isKept = planned.action() == Action.NO_OP || planned.action() == Action.UPDATE;
    ResourceChange change =
        isKept && unprotected.remove(planned.instance())
            ? planned.because(Reason.LIFTS_PROTECTION)
            : planned;
    ResourceInstance instance = change.instance();
    changes.put(
        change.address(),
        origins().containsKey(instance) ? change.from(previous(instance)) : change);
    if (change.action() != Action.NO_OP && instance.isManaged()) {
      pending.computeIfAbsent(instance.config(), any -> new HashSet<>()).add(instance.module());
    }
    if (change.action() != Action.NO_OP) {
      actions.computeIfAbsent(instance.config(), any -> new ArrayList<>()).add(change);
    }
    if (alters(change)) {
      altered.add(instance.withKey(InstanceKey.NONE));
    }
  }

  /** Keeps the update that showed that an object must be replaced. */
  void addUpdateRuledOut(ResourceChange update) {
    ruledOut.put(update.instance(), update.after());
  }

  /** The value after a change, had it been made in place. */
  Value inPlace(ResourceChange change) {
    return ruledOut.getOrDefault(change.instance(), change.after());
  }

  void cancel(ResourceChange change) {
    changes.remove(change.address());
  }

  /** Puts the objects of these instances back as they were stored, and drops their changes. */
  void withdraw(Predicate<ResourceInstance> instances) {
    Predicate<ObjectAddress> theirs = address -> instances.test(address.instance());
    changes.keySet().removeIf(theirs);
    drift.keySet().removeIf(theirs);
    reviewed.removeIf(theirs);
    unread.removeIf(instances);
    objects.keySet().removeIf(theirs);
    objects.putAll(Maps.filterKeys(start.objects(), theirs::test));
  }

  /** The changes of a block that do something. */
  List<ResourceChange> actionsOn(ConfigResource block) {
    return actions.getOrDefault(block, List.of());
  }

  /**
   * The changes that leave a part of a resource unknown until they are applied, or do not show it.
   */
  Stream<ResourceChange> leavingUnknown(NamedPart part) {
    if (!(part.node() instanceof ConfigNode.OfResource block)) {
      return Stream.empty();
    }
    String name = part.path().isEmpty() ? "" : part.path().get(0);
    return actionsOn(block.address()).stream()
        .filter(
            change -> {
              Value attribute =
                  change.after().isPresent() ? change.after().entries().get(name) : null;
              Value value = attribute == null ? change.after() : attribute;
              return !value.isWhollyKnown() || Marks.any(value, Marks::isUnstored);
            });
  }

  /** Keeps what a refresh found, if the object has changed or moves. */
  void addDrift(ResourceChange change) {
    if (change.action() != Action.NO_OP || origins().containsKey(change.instance())) {
      drift.put(change.address(), change.from(previous(change.instance())));
    }
  }

  @Nullable ResourceChange changeOf(ObjectAddress address) {
    return changes.get(address);
  }

  /** Whether an object that existed is updated, replaced, or made again because it has vanished. */
  boolean alters(ResourceChange change) {
    return change.action().isReplace()
        || (change.action() == Action.UPDATE && !onlyInState.contains(change.instance()))
        || (change.action() == Action.CREATE && drift.containsKey(change.address()));
  }

  /** Whether that is so for an instance of this resource, whatever its key. */
  boolean altersAny(ResourceInstance resource) {
    return altered.contains(resource);
  }

  /** The value before a change or, if the object has vanished, before that. */
  Value lastKnown(ResourceChange change) {
    ResourceChange vanished = change.action() == Action.CREATE ? drift.get(change.address()) : null;
    return vanished == null ? change.before() : vanished.before();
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
