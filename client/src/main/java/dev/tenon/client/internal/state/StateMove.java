package dev.tenon.client.internal.state;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.address.Target;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** What {@code state mv} does: the objects that one address stands for, and their new addresses. */
public final class StateMove {
  private final Map<Target, Target> moved = new LinkedHashMap<>();
  private final SortedMap<ObjectAddress, ObjectAddress> objects = new TreeMap<>();

  /** Whether instances keep their keys, as they do when their whole resource moves. */
  private final boolean isWhole;

  private StateMove(boolean isWhole) {
    this.isWhole = isWhole;
  }

  /**
   * Throws a {@link DiagnosticException} unless {@code from} is there and {@code to} can take it.
   */
  public static StateMove find(State source, Target from, Target to) {
    List<ObjectAddress> matches = new ArrayList<>(source.objectsIn(from).keySet());
    matches.removeIf(address -> !address.instance().module().startsWith(from.module()));
    if (matches.isEmpty()) {
      throw Diagnostic.error(
              "Invalid source address",
              "Cannot move %s: does not match anything in the current state.".formatted(from))
          .exception();
    }
    boolean isWhole =
        matches.stream().anyMatch(address -> !address.instance().key().equals(from.key()));
    checkKinds(from, to, isWhole);
    StateMove move = new StateMove(isWhole);
    for (ObjectAddress address : matches) {
      ResourceInstance old = address.instance();
      Resource renamed = to.resource();
      ResourceInstance next;
      if (renamed == null) {
        next = new ResourceInstance(rebase(old.module(), from, to), old.resource(), old.key());
        move.moved.put(moduleOf(old), moduleOf(next));
      } else {
        next = new ResourceInstance(to.module(), renamed, isWhole ? old.key() : to.key());
        move.moved.put(from, to);
      }
      move.objects.put(address, new ObjectAddress(next, address.deposedKey()));
    }
    return move;
  }

  private static void checkKinds(Target from, Target to, boolean isWhole) {
    Resource old = from.resource();
    Resource next = to.resource();
    String problem = "";
    if (old == null || next == null) {
      if (old != null || next != null) {
        problem = "the target must also be a " + (old == null ? "module" : "resource");
      }
    } else if (old.mode() != next.mode()) {
      problem = "a resource cannot change between managed and data";
    } else if (!old.type().equals(next.type())) {
      problem = "resource types don't match";
    } else if (isWhole && !to.key().equals(InstanceKey.NONE)) {
      problem = "the source is a whole resource, so the target must also be a whole resource";
    }
    if (!problem.isEmpty()) {
      throw invalidTarget("Cannot move %s to %s: %s.".formatted(from, to, problem));
    }
  }

  private static ModuleInstance rebase(ModuleInstance module, Target from, Target to) {
    List<ModuleInstance.Step> steps = new ArrayList<>(to.module().steps());
    steps.addAll(module.steps().subList(from.module().steps().size(), module.steps().size()));
    return new ModuleInstance(steps);
  }

  private static Target moduleOf(ResourceInstance instance) {
    return new Target(instance.module(), null, InstanceKey.NONE);
  }

  /** Each module, resource or instance that moves as a unit, with where it goes. */
  public Map<Target, Target> moved() {
    return Collections.unmodifiableMap(moved);
  }

  /** The source without the objects. */
  public State takeFrom(State source) {
    return source.with(objects.keySet().stream().map(ObjectChange::remove).toList());
  }

  /** The destination with the objects of the source, unless their places there are taken. */
  public State putInto(State destination, State source) {
    checkVacant(destination);
    List<ObjectChange> changes = new ArrayList<>(forgetDependencies(destination));
    Map<ResourceInstance, Map<String, String>> fields =
        new HashMap<>(destination.unknownFields().ofResources());
    objects.forEach(
        (from, to) -> {
          StoredObject object = requireNonNull(source.objects().get(from));
          changes.add(ObjectChange.put(to, joining(destination, to.instance(), object)));
          Map<String, String> unknown = source.unknownFields().ofResources().get(blockOf(from));
          if (unknown != null) {
            fields.putIfAbsent(blockOf(to), unknown);
          }
        });
    return destination
        .with(changes)
        .withUnknownFields(new State.UnknownFields(destination.unknownFields().ofState(), fields));
  }

  private static ResourceInstance blockOf(ObjectAddress address) {
    return address.instance().withKey(InstanceKey.NONE);
  }

  private void checkVacant(State destination) {
    Set<Target> wanted = new HashSet<>(moved.values());
    for (ObjectAddress address : destination.objects().keySet()) {
      ResourceInstance there = address.instance();
      Target place = Target.of(isWhole ? blockOf(address) : there);
      if (wanted.contains(place) || wanted.contains(moduleOf(there))) {
        throw invalidTarget(
            "Cannot move to %s: there is already %s in the current state."
                .formatted(wanted.contains(place) ? place : there.module(), there));
      }
    }
  }

  /** As OpenTofu does. The next apply records the dependencies under their new names. */
  private List<ObjectChange> forgetDependencies(State state) {
    Set<ConfigResource> blocks = new HashSet<>();
    objects.keySet().forEach(address -> blocks.add(address.instance().config()));
    List<ObjectChange> changes = new ArrayList<>();
    state
        .objects()
        .forEach(
            (address, object) -> {
              if (!address.isDeposed()
                  && object.dependencies().stream().anyMatch(blocks::contains)) {
                changes.add(ObjectChange.put(address, object.withDependencies(List.of())));
              }
            });
    return changes;
  }

  /** The instances of one resource share a provider block. */
  private static StoredObject joining(State state, ResourceInstance to, StoredObject object) {
    SortedMap<ObjectAddress, StoredObject> siblings =
        state.objectsIn(Target.of(to.withKey(InstanceKey.NONE)));
    return siblings.values().stream()
        .findFirst()
        .map(sibling -> object.withProvider(sibling.provider().withKey(object.provider().key())))
        .orElse(object);
  }

  private static DiagnosticException invalidTarget(String detail) {
    return Diagnostic.error("Invalid target address", detail).exception();
  }
}
