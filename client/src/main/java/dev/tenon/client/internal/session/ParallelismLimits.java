package dev.tenon.client.internal.session;

import com.google.common.collect.Sets;
import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.ModuleConfig;
import dev.tenon.client.internal.engine.schedule.Parallelism;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.diagnostic.Suggestions;
import dev.tenon.proto.internal.text.Quoting;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The limits of {@code -parallelism} as they are given: those of providers by local name. */
public record ParallelismLimits(int inAll, Map<String, Integer> byName) {
  public static final ParallelismLimits USUAL =
      new ParallelismLimits(Parallelism.USUAL.inAll(), Map.of());

  /**
   * A name that is not used only warns, since one {@code TF_CLI_ARGS} may serve many directories.
   */
  Parallelism in(Configuration configuration, Diagnostics diagnostics) {
    Map<ProviderSource, Integer> bySource = new HashMap<>();
    Set<String> used = new TreeSet<>();
    for (ModuleConfig module : configuration.modules().values()) {
      used.addAll(module.requirements().keySet());
      byName.forEach(
          (name, limit) -> {
            if (module.path().isRoot() || module.requirements().containsKey(name)) {
              bySource.merge(module.providerSource(name), limit, Math::min);
            }
          });
    }
    for (String name : Sets.difference(byName.keySet(), used)) {
      diagnostics.add(
          Diagnostic.warning(
              "Limit for a provider that is not used",
              "-parallelism names %s, but no module has a provider with that local name.%s"
                  .formatted(Quoting.quote(name), Suggestions.didYouMean(name, used))));
    }
    return new Parallelism(inAll, bySource);
  }
}
