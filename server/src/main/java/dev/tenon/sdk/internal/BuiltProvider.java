package dev.tenon.sdk.internal;

import dev.tenon.proto.internal.logging.ProviderLog;
import dev.tenon.proto.internal.net.JdkNetwork;
import dev.tenon.proto.internal.plugin.PluginServer;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.internal.declaration.ProviderDefinition;
import dev.tenon.sdk.internal.docs.ReferencePages;
import dev.tenon.sdk.internal.service.SdkService;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** A declared provider, and what its command line does. */
public final class BuiltProvider implements Provider {
  private static final String USAGE =
      """
      This is the provider "%s". Its host starts it, with no arguments. Otherwise:
        --debug [SOURCE]  serve until killed, for hosts that attach; SOURCE is as in required_providers
        --docs FOLDER     write the reference pages""";

  private final String name;
  private final Supplier<ProviderDefinition> definition;

  BuiltProvider(String name, Supplier<ProviderDefinition> definition) {
    this.name = name;
    this.definition = definition;
  }

  /** A new, unconfigured instance of a provider, to be served or called in this process. */
  public static ProviderService serviceOf(Provider provider) {
    return serviceOf(provider, System.getenv());
  }

  /** The same, where the provider's settings see these variables instead of the process's. */
  public static ProviderService serviceOf(Provider provider, Map<String, String> environment) {
    return new SdkService(((BuiltProvider) provider).definition.get(), environment);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public void serve(String... args) {
    String mode = args.length == 0 ? "" : args[0];
    if (args.length == 0) {
      adoptProcess(System.getenv());
      PluginServer.serve(() -> serviceOf(this));
    } else if (mode.equals("--debug") && args.length <= 2) {
      debug(args.length == 2 ? args[1] : "hashicorp/" + name());
    } else if (mode.equals("--docs") && args.length == 2) {
      writeDocs(args[1]);
    } else {
      fail(USAGE.formatted(name()));
    }
  }

  private void adoptProcess(Map<String, String> environment) {
    ProviderLog.adopt(name(), environment);
    JdkNetwork.adopt();
  }

  private void debug(String source) {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.putIfAbsent("TF_LOG", "debug");
    adoptProcess(environment);
    try (PluginServer server = PluginServer.start(serviceOf(this))) {
      Runtime.getRuntime().addShutdownHook(new Thread(server::close));
      System.out.printf(
          "The provider is ready. Set this where you run tofu, terraform or tenon:%n%n"
              + "export TF_REATTACH_PROVIDERS='%s'%n",
          server.reattachJson(source).replace("'", "'\\''"));
      server.awaitClose();
    }
  }

  private void writeDocs(String folder) {
    try {
      new ReferencePages(definition.get(), Path.of(folder)).write();
    } catch (IOException failure) {
      fail("The pages cannot be written to " + folder + ": " + failure);
    }
  }

  private static void fail(String message) {
    System.err.println(message);
    System.exit(1);
  }
}
