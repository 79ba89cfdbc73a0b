package dev.tenon.testkit.junit;

import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.sdk.Provider;
import dev.tenon.testkit.internal.ProviderInstance;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;

/** One version of the provider, which can be started any number of times. */
final class Release {
  private final Function<Map<String, String>, ProviderInstance> starter;
  private final ProviderSchema schema;

  private Release(Function<Map<String, String>, ProviderInstance> starter) {
    this.starter = starter;
    try (ProviderInstance instance = start(Map.of())) {
      schema = instance.service().schema().join().orThrow();
    }
  }

  static Release of(Provider provider) {
    return new Release(environment -> ProviderInstance.of(provider, environment));
  }

  static Release of(Path executable, Path directory) {
    return new Release(environment -> ProviderInstance.launch(executable, directory, environment));
  }

  /** {@code environment} is added to that of the JVM. */
  ProviderInstance start(Map<String, String> environment) {
    return starter.apply(environment);
  }

  ProviderSchema schema() {
    return schema;
  }
}
