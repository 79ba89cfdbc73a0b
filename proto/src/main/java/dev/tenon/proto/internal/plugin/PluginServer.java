package dev.tenon.proto.internal.plugin;

import dev.tenon.proto.internal.provider.ProviderService;
import java.util.function.Supplier;

/** Serves a provider over protocol 6. */
@SuppressWarnings("DoNotCallSuggester")
public final class PluginServer implements AutoCloseable {
  private PluginServer() {}

  /**
   * The whole life of a provider's process: shakes hands with the host, serves until it says to
   * stop or is gone, and exits. {@code System.out} is pointed at stderr and SIGINT is ignored. The
   * provider is made on another thread while the server starts.
   */
  public static void serve(Supplier<ProviderService> provider) {
    throw new UnsupportedOperationException();
  }

  /** Serves in this JVM, without TLS, for a debugger or a test. Hosts find it by reattaching. */
  public static PluginServer start(ProviderService provider) {
    throw new UnsupportedOperationException();
  }

  /** The value of {@code TF_REATTACH_PROVIDERS} that sends these source addresses here. */
  public String reattachJson(String... sources) {
    throw new UnsupportedOperationException();
  }

  /** Blocks until the server is closed. */
  public void awaitClose() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
