package dev.tenon.client.internal.moves;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.ModuleConfig;
import dev.tenon.client.internal.config.RemovedBlock;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code removed} blocks of a configuration. */
public final class Removals {
  private final Map<String, RemovedBlock> byAddress = new HashMap<>();

  private Removals() {}

  public static Removals of(Configuration configuration) {
    Removals removals = new Removals();
    for (ModuleConfig module : configuration.modules().values()) {
      module.removed().forEach(block -> removals.byAddress.putIfAbsent(block.from(), block));
    }
    return removals;
  }

  /** The block that names a resource, or else the innermost module around it; null if none does. */
  public @Nullable RemovedBlock covering(ConfigResource resource) {
    RemovedBlock block = byAddress.get(resource.toString());
    for (ModulePath path = resource.module();
        block == null && !path.isRoot();
        path = path.parent()) {
      block = byAddress.get(path.toString());
    }
    return block;
  }
}
