package dev.tenon.client.internal.moves;

import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.address.Target;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.ModuleCall;
import dev.tenon.client.internal.config.MovedBlock;
import dev.tenon.client.internal.config.Repetition;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the moves between no key and {@code [0]} for resources and modules that have gained or lost
 * {@code count}. A block that a {@code moved} block mentions is left to that.
 */
final class ImpliedMoves {
  private static final InstanceKey FIRST = new InstanceKey.Index(0);

  private final Configuration configuration;
  private final Map<List<String>, List<Endpoint>> mentioned = new HashMap<>();
  private final Map<Target, Move> found = new LinkedHashMap<>();

  ImpliedMoves(Configuration configuration, List<Move> written) {
    this.configuration = configuration;
    for (Move move : written) {
      for (Endpoint end : List.of(move.from(), move.to())) {
        mentioned.computeIfAbsent(end.names(), names -> new ArrayList<>()).add(end);
      }
    }
  }

  Collection<Move> of(Collection<ResourceInstance> stored) {
    Set<ModuleInstance> modules = new HashSet<>();
    for (ResourceInstance instance : stored) {
      ResourceBlock block = configuration.resource(instance.config());
      InstanceKey key = block == null ? null : newKey(instance.key(), block.repetition());
      if (block != null && key != null) {
        add(Target.of(instance), Target.of(instance.withKey(key)), block.range());
      }
      ModuleInstance module = instance.module();
      for (; !module.isRoot() && modules.add(module); module = module.parent()) {
        addModule(module);
      }
    }
    return found.values();
  }

  private void addModule(ModuleInstance module) {
    ModuleCall call = configuration.call(module.path());
    InstanceKey key = call == null ? null : newKey(module.last().key(), call.repetition());
    if (call != null && key != null) {
      add(
          new Target(module, null, InstanceKey.NONE),
          new Target(module.parent().child(call.name(), key), null, InstanceKey.NONE),
          call.range());
    }
  }

  private void add(Target from, Target to, SourceRange range) {
    Move move = Move.of(ModulePath.ROOT, new MovedBlock(from, to, range));
    Endpoint block = Endpoint.of(ModulePath.ROOT, from, true);
    if (mentioned.getOrDefault(block.names(), List.of()).stream().noneMatch(block::keysOverlap)) {
      found.putIfAbsent(from, move);
    }
  }

  private static @Nullable InstanceKey newKey(InstanceKey key, Repetition repetition) {
    if (repetition instanceof Repetition.Count) {
      return key.equals(InstanceKey.NONE) ? FIRST : null;
    }
    return key.equals(FIRST) && !(repetition instanceof Repetition.ForEach)
        ? InstanceKey.NONE
        : null;
  }
}
