package dev.tenon.client.internal.moves;

import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.address.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One end of a move, from the root: a pattern of addresses.
 *
 * @param names each module's name, then the resource's address if it has one
 * @param keys one for each name; an empty one stands for any key, which a move then keeps
 */
record Endpoint(List<String> names, List<Optional<InstanceKey>> keys, @Nullable Resource resource) {

  /** With {@code whole}, the last name stands for all of its instances. */
  static Endpoint of(ModulePath declaredIn, Target target, boolean whole) {
    List<String> names = new ArrayList<>(declaredIn.calls());
    List<Optional<InstanceKey>> keys =
        new ArrayList<>(Collections.nCopies(names.size(), Optional.empty()));
    for (ModuleInstance.Step step : target.module().steps()) {
      names.add(step.call());
      keys.add(Optional.of(step.key()));
    }
    if (target.resource() != null) {
      names.add(target.resource().toString());
      keys.add(Optional.of(target.key()));
    }
    if (whole) {
      keys.set(keys.size() - 1, Optional.empty());
    }
    return new Endpoint(List.copyOf(names), List.copyOf(keys), target.resource());
  }

  int moduleDepth() {
    return resource == null ? names.size() : names.size() - 1;
  }

  Optional<InstanceKey> lastKey() {
    return keys.get(keys.size() - 1);
  }

  /** Whether a module is the one named here, or lies inside it. */
  boolean covers(ModuleInstance module) {
    if (module.steps().size() < moduleDepth()) {
      return false;
    }
    for (int i = 0; i < moduleDepth(); i++) {
      ModuleInstance.Step step = module.steps().get(i);
      if (!names.get(i).equals(step.call()) || !keys.get(i).orElse(step.key()).equals(step.key())) {
        return false;
      }
    }
    return true;
  }

  /** The address that a module gets when {@code from}, which covers it, moves here. */
  ModuleInstance receive(ModuleInstance module, Endpoint from) {
    List<ModuleInstance.Step> old = module.steps();
    List<ModuleInstance.Step> steps = new ArrayList<>();
    for (int i = 0; i < moduleDepth(); i++) {
      int kept = resource == null && i == names.size() - 1 ? from.moduleDepth() - 1 : i;
      steps.add(
          new ModuleInstance.Step(names.get(i), keys.get(i).orElseGet(() -> old.get(kept).key())));
    }
    steps.addAll(old.subList(from.moduleDepth(), old.size()));
    return new ModuleInstance(steps);
  }

  /** Whether some address fits both, as far as the shorter one goes. Names are not compared. */
  boolean keysOverlap(Endpoint other) {
    for (int i = 0; i < Math.min(keys.size(), other.keys.size()); i++) {
      if (keys.get(i).isPresent()
          && other.keys.get(i).isPresent()
          && !keys.get(i).equals(other.keys.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** Of two that overlap, whether this is a proper part of the other. */
  boolean isNarrowerThan(Endpoint other) {
    return names.size() > other.names.size()
        || (names.size() == other.names.size()
            && lastKey().isPresent()
            && other.lastKey().isEmpty());
  }
}
