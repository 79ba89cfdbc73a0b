package dev.tenon.client.internal.host;

import com.google.common.base.Suppliers;
import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.client.internal.lifecycle.LogHold;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.plugin.Handshake;
import dev.tenon.proto.internal.plugin.Launch;
import dev.tenon.proto.internal.plugin.LogLine;
import dev.tenon.proto.internal.plugin.Reattachment;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.secrets.Redactor;
import dev.tenon.proto.internal.text.Quoting;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Launches the providers of one command and ends them. Safe to share between threads. */
public final class ProviderHost implements Providers, AutoCloseable {
  private final Function<ProviderSource, Path> executables;
  private final Workplace place;
  private final Redactor secrets = new Redactor();
  private final Map<ProviderSource, Handshake> running;
  private final Log log;
  private final Map<ProviderSource, HostedProvider> providers = new LinkedHashMap<>();
  private boolean closed;

  /**
   * A host with nothing running yet.
   *
   * @param executables finds a provider, or throws a {@code DiagnosticException}; it is asked on
   *     another thread, and not about one that is reattached or registered
   * @param directory where the providers run
   * @param environment all of the command's environment variables
   */
  public ProviderHost(
      Function<ProviderSource, Path> executables, Path directory, Map<String, String> environment) {
    this.executables = executables;
    place = new Workplace(directory.toAbsolutePath(), environment);
    running = reattachments(environment);
    log = new Log(directory, environment, secrets);
    log.core(LogLine.Level.INFO, "working in " + place.directory());
  }

  /** The providers that {@code TF_REATTACH_PROVIDERS} names, which need no installing. */
  public static Set<ProviderSource> reattached(Map<String, String> environment) {
    return reattachments(environment).keySet();
  }

  private static Map<ProviderSource, Handshake> reattachments(Map<String, String> environment) {
    Map<ProviderSource, Handshake> running = new HashMap<>();
    for (Map.Entry<String, Handshake> entry : Reattachment.from(environment).entrySet()) {
      running.put(source(entry.getKey()), entry.getValue());
    }
    return running;
  }

  private static ProviderSource source(String address) {
    String[] parts = address.toLowerCase(Locale.ROOT).split("/", -1);
    return switch (parts.length) {
      case 1 -> ProviderSource.implied(parts[0]);
      case 2 -> new ProviderSource(ProviderSource.DEFAULT_HOST, parts[0], parts[1]);
      case 3 -> new ProviderSource(parts[0], parts[1], parts[2]);
      default ->
          throw Diagnostic.error(
                  "Invalid " + Reattachment.VARIABLE,
                  Quoting.quote(address) + " is not a provider's source address.")
              .exception();
    };
  }

  /** Serves a source, such as the built-in provider, from this process. */
  public synchronized void register(ProviderSource source, ProviderService provider) {
    providers.put(source, new SharedProvider(provider));
  }

  /** Launches a provider in the background, if it is not running. A failure shows on first use. */
  public void start(ProviderSource source) {
    provider(source).start();
  }

  @Override
  public ProviderSchema schema(ProviderSource source) {
    return provider(source).schema().join().orThrow();
  }

  @Override
  public ProviderService unconfigured(ProviderSource source) {
    return provider(source).unconfigured();
  }

  @Override
  public ProviderService open(ProviderSource source) {
    return provider(source).open();
  }

  @Override
  public void release(ProviderSource source, ProviderService service) {
    all().forEach(provider -> provider.release(service));
  }

  @Override
  public void conceal(String secret) {
    secrets.add(secret);
  }

  @Override
  public Runnable holdLog(LogHold kind) {
    return log.hold(kind);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // One that cannot stop finishes its calls instead.
  public void stopAll() {
    for (HostedProvider provider : all()) {
      provider.abandonLaunches();
      for (ProviderService service : provider.services()) {
        service.stop();
      }
    }
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
    }
    all().forEach(HostedProvider::beginClose);
    all().forEach(HostedProvider::close);
    log.close();
  }

  private synchronized List<HostedProvider> all() {
    return List.copyOf(providers.values());
  }

  private synchronized HostedProvider provider(ProviderSource source) {
    HostedProvider provider = providers.get(source);
    if (provider == null) {
      if (closed) {
        throw closedError(source.shortName());
      }
      Handshake handshake = running.get(source);
      provider = handshake == null ? launched(source) : reattach(source, handshake);
      providers.put(source, provider);
    }
    return provider;
  }

  static DiagnosticException closedError(String provider) {
    return Diagnostic.error("Provider is closed", "The provider " + provider + " has been ended.")
        .exception();
  }

  private HostedProvider reattach(ProviderSource source, Handshake handshake) {
    String name = source.shortName();
    log.core(LogLine.Level.DEBUG, name + ": reattaching to " + handshake.address());
    return new ReattachedProvider(
        name, handshake, exchange -> log.traced(source, exchange), secrets::scrub);
  }

  private HostedProvider launched(ProviderSource source) {
    Map<String, String> environment = new HashMap<>(log.providerVariables(source));
    // Go collects a small heap every few calls. More than this would cost large plans memory.
    environment.put("GOGC", "150");
    environment.putAll(place.environment());
    Launch launch =
        new Launch(
            source.shortName(),
            Suppliers.memoize(() -> find(source)),
            place.directory(),
            environment,
            line -> log.provider(source, line),
            secrets::scrub,
            Launch.USUAL_PATIENCE);
    return new LaunchedProvider(
        launch, exchange -> log.traced(source, exchange), new SchemaCache(place, source.type()));
  }

  private Path find(ProviderSource source) {
    Path executable = place.directory().resolve(executables.apply(source));
    log.core(LogLine.Level.DEBUG, source.shortName() + ": its executable is " + executable);
    return executable;
  }
}
