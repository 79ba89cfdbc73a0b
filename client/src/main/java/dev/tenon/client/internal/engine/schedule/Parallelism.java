package dev.tenon.client.internal.engine.schedule;

import dev.tenon.client.internal.address.ProviderSource;
import java.util.Map;

/**
 * How many instances are worked on at once.
 *
 * @param ofProviders lower limits, each over all of that provider's configurations
 */
public record Parallelism(int inAll, Map<ProviderSource, Integer> ofProviders) {
  public static final Parallelism USUAL = of(10);

  public Parallelism {
    ofProviders = Map.copyOf(ofProviders);
  }

  public static Parallelism of(int inAll) {
    return new Parallelism(inAll, Map.of());
  }
}
