package dev.tenon.client.internal.host;

import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.provider.ProviderService;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Launches the providers of one command and ends them. Safe to share between threads. */
@SuppressWarnings("DoNotCallSuggester")
public final class ProviderHost implements AutoCloseable {
  /**
   * A host with nothing running yet.
   *
   * @param executables finds a provider, or throws a {@code DiagnosticException}; it is not asked
   *     about one that is reattached or registered
   * @param directory where the providers run
   * @param environment all of the command's environment variables
   */
  public ProviderHost(
      Function<ProviderSource, Path> executables,
      Path directory,
      Map<String, String> environment) {}

  /** The providers that {@code TF_REATTACH_PROVIDERS} names, which need no installing. */
  public static Set<ProviderSource> reattached(Map<String, String> environment) {
    return Set.of();
  }

  /** Serves a source, such as the built-in provider, from this process. */
  public void register(ProviderSource source, ProviderService provider) {}

  /** Launches a provider in the background, if it is not running. A failure shows on first use. */
  public void start(ProviderSource source) {}

  /** Waits for a provider's schema, or throws a {@code DiagnosticException}. */
  public ProviderSchema schema(ProviderSource source) {
    throw new UnsupportedOperationException();
  }

  /** The first process of a provider, to validate with and to call functions. Does not block. */
  public ProviderService unconfigured(ProviderSource source) {
    throw new UnsupportedOperationException();
  }

  /**
   * The process for one provider configuration, which the caller then configures. The first
   * configuration gets the first process. Does not block.
   *
   * @param configuration any key with {@code equals}, such as the configuration's address
   */
  public ProviderService service(ProviderSource source, Object configuration) {
    throw new UnsupportedOperationException();
  }

  /** Keeps this text out of the log, and out of all that providers print or report from now on. */
  public void conceal(String secret) {}

  /** Asks every running provider to cut its calls short. Does not wait. */
  public void stopAll() {}

  @Override
  public void close() {}
}
