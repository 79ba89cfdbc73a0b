package dev.tenon.client.internal.moves;

import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.address.Target;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Where each stored instance is, as one move after another is made. Nothing is ever overwritten.
 */
final class Placement {
  /** By module, resource and key, the address that the instance has in the state. */
  private final Map<ModuleInstance, Map<Resource, Map<InstanceKey, ResourceInstance>>> modules =
      new HashMap<>();

  private final SortedSet<String> blocked = new TreeSet<>();

  Placement(Collection<ResourceInstance> stored) {
    for (ResourceInstance instance : stored) {
      instancesOf(instance.module(), instance.resource()).put(instance.key(), instance);
    }
  }

  void make(Move move) {
    Endpoint from = move.from();
    List<ModuleInstance> affected =
        from.resource() != null && from.moduleDepth() == 0
            ? List.of(ModuleInstance.ROOT)
            : modules.keySet().stream().filter(from::covers).sorted().toList();
    for (ModuleInstance module : affected) {
      if (from.resource() == null) {
        moveModule(module, move.to().receive(module, from));
      } else if (module.steps().size() == from.moduleDepth()) {
        moveResource(module, move);
      }
    }
  }

  /** By its new address, the old one of each instance that has moved. */
  Map<ResourceInstance, ResourceInstance> origins() {
    Map<ResourceInstance, ResourceInstance> origins = new HashMap<>();
    modules.forEach(
        (module, resources) ->
            resources.forEach(
                (resource, instances) ->
                    instances.forEach(
                        (key, origin) ->
                            origins.put(new ResourceInstance(module, resource, key), origin))));
    origins.entrySet().removeIf(entry -> entry.getKey().equals(entry.getValue()));
    return origins;
  }

  /** One sentence for each move that found its destination taken. */
  SortedSet<String> blocked() {
    return blocked;
  }

  private void moveModule(ModuleInstance from, ModuleInstance to) {
    if (!holdsObjects(from) || from.equals(to)) {
      return;
    }
    if (holdsObjects(to)) {
      block(from, to);
    } else {
      modules.put(to, Objects.requireNonNull(modules.remove(from)));
    }
  }

  private void moveResource(ModuleInstance module, Move move) {
    Resource resource = Objects.requireNonNull(move.from().resource());
    Map<InstanceKey, ResourceInstance> source =
        modules.getOrDefault(module, Map.of()).getOrDefault(resource, Map.of());
    Target from = new Target(module, resource, move.from().lastKey().orElse(InstanceKey.NONE));
    Resource renamed = Objects.requireNonNull(move.to().resource());
    Target to =
        new Target(
            move.to().receive(module, move.from()),
            renamed,
            move.to().lastKey().orElse(InstanceKey.NONE));
    if (from.equals(to) || (move.isWhole() ? source.isEmpty() : !source.containsKey(from.key()))) {
      return;
    }
    Map<InstanceKey, ResourceInstance> destination = instancesOf(to.module(), renamed);
    if (move.isWhole() ? !destination.isEmpty() : destination.containsKey(to.key())) {
      block(from, to);
    } else if (move.isWhole()) {
      destination.putAll(source);
      source.clear();
    } else {
      destination.put(to.key(), Objects.requireNonNull(source.remove(from.key())));
    }
  }

  private void block(Object from, Object to) {
    blocked.add(from + " could not move to " + to);
  }

  private boolean holdsObjects(ModuleInstance module) {
    return modules.getOrDefault(module, Map.of()).values().stream()
        .anyMatch(instances -> !instances.isEmpty());
  }

  private Map<InstanceKey, ResourceInstance> instancesOf(ModuleInstance module, Resource resource) {
    return modules
        .computeIfAbsent(module, absent -> new HashMap<>())
        .computeIfAbsent(resource, absent -> new HashMap<>());
  }
}
