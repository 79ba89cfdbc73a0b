package dev.tenon.testkit.internal;

import dev.tenon.proto.internal.plugin.Launch;
import dev.tenon.proto.internal.plugin.PluginProcess;
import dev.tenon.proto.internal.provider.ProviderCapability;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.wire.RemoteProvider;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.internal.BuiltProvider;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** One unconfigured copy of a provider, with whatever it comes to hold open. */
public record ProviderInstance(ProviderService service, AutoCloseable holdings)
    implements AutoCloseable {
  /** In this JVM. {@code added} joins the JVM's own environment. */
  public static ProviderInstance of(Provider provider, Map<String, String> added) {
    ProviderService service = BuiltProvider.serviceOf(provider, environmentWith(added));
    return new ProviderInstance(service, service instanceof AutoCloseable open ? open : () -> {});
  }

  /** As a process of its own, in any language. */
  public static ProviderInstance launch(
      Path executable, Path directory, Map<String, String> added) {
    String name = String.valueOf(executable.getFileName());
    PluginProcess process =
        PluginProcess.start(
            new Launch(
                name,
                () -> executable,
                directory,
                environmentWith(added),
                line -> {},
                UnaryOperator.identity(),
                Launch.USUAL_PATIENCE));
    return new ProviderInstance(RemoteProvider.of(name, process), process);
  }

  /** Only Tenon's SDK announces this capability. */
  public static boolean isOnTheSdk(ProviderSchema schema) {
    return schema.has(ProviderCapability.EXPANSION);
  }

  private static Map<String, String> environmentWith(Map<String, String> added) {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.putAll(added);
    return environment;
  }

  @Override
  public void close() {
    try {
      holdings.close();
    } catch (Exception e) {
      throw new IllegalStateException("The provider could not be closed.", e);
    }
  }
}
