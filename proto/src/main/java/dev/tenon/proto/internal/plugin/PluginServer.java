package dev.tenon.proto.internal.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.wire.Exchange;
import dev.tenon.proto.internal.wire.ServedProvider;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Serves a provider over protocol 6. */
public final class PluginServer implements AutoCloseable {
  private static final long HOST_CHECK_MILLIS = 500;

  private record Tls(String certificate, Supplier<SslHandler> handlers) {
    static Tls trusting(String hostCertificate) {
      // The name is always localhost, and parsing it would load Unicode tables.
      System.getProperties().putIfAbsent("jdk.tls.server.disableExtensions", "server_name");
      MutualTls own = MutualTls.generate();
      return new Tls(own.base64(), own.handlers(hostCertificate.getBytes(UTF_8), false));
    }
  }

  private final Endpoint endpoint;
  private final CountDownLatch closed = new CountDownLatch(1);

  private PluginServer(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  /**
   * The whole life of a provider's process: shakes hands with the host, serves until it says to
   * stop or is gone, and exits. {@code System.out} is pointed at stderr and SIGINT is ignored. TLS
   * is set up on another thread while the provider is made and the server starts.
   */
  public static void serve(Supplier<ProviderService> provider) {
    serveEncoded(() -> new ServedProvider(provider.get()));
  }

  /** As {@link #serve}, for a provider that sees and makes the bytes of each message. */
  public static void serveEncoded(Supplier<Exchange> provider) {
    PrintStream host = System.out;
    System.setOut(System.err);
    try {
      serveHost(provider, host);
    } catch (IOException | IllegalArgumentException | DiagnosticException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
    System.exit(0);
  }

  private static void serveHost(Supplier<Exchange> provider, PrintStream host) throws IOException {
    checkHost();
    Networking.ownProcess();
    String hostCertificate = System.getenv(Handshake.CERTIFICATE_VARIABLE);
    CompletableFuture<Tls> tls =
        hostCertificate == null || hostCertificate.isEmpty()
            ? null
            : CompletableFuture.supplyAsync(
                () -> Tls.trusting(hostCertificate),
                task -> Networking.daemon("tls", task).start());
    Interrupt.ignore();
    Optional<ProcessHandle> parent = ProcessHandle.current().parent();
    CountDownLatch shutdown = new CountDownLatch(1);
    try (Endpoint endpoint =
        new Endpoint(
            provider.get(),
            tls == null ? null : () -> tls.join().handlers().get(),
            shutdown::countDown)) {
      host.print(
          Handshake.line(endpoint.socket(), tls == null ? "" : await(tls).certificate()) + "\n");
      host.flush();
      boolean wasConnected = false;
      while (!Uninterruptibles.awaitUninterruptibly(
          shutdown, HOST_CHECK_MILLIS, TimeUnit.MILLISECONDS)) {
        boolean connected = endpoint.isConnected();
        wasConnected |= connected;
        if (!ProcessHandle.current().parent().equals(parent)
            || (wasConnected && !connected && isUnread(host))) {
          return;
        }
      }
    }
  }

  private static void checkHost() {
    if (!Handshake.COOKIE.equals(System.getenv(Handshake.COOKIE_VARIABLE))) {
      throw new IllegalArgumentException(
          "This program is a provider plugin. It is not run by hand: Tenon, OpenTofu or Terraform"
              + " starts it when a configuration needs it.");
    }
    String versions = System.getenv(Handshake.VERSIONS_VARIABLE);
    if (versions != null && !Arrays.asList(versions.split(",")).contains("6")) {
      throw new IllegalArgumentException(
          "This provider speaks protocol 6, and its host offers only " + versions + ".");
    }
  }

  private static Tls await(CompletableFuture<Tls> tls) {
    try {
      return tls.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /**
   * Finds a dead host behind a wrapper script, which stays our parent. Live hosts discard whatever
   * follows the handshake.
   */
  private static boolean isUnread(PrintStream host) {
    host.print('\n');
    return host.checkError();
  }

  /** Serves in this JVM, without TLS, for a debugger or a test. Hosts find it by reattaching. */
  public static PluginServer start(ProviderService provider) {
    return startEncoded(new ServedProvider(provider));
  }

  /** As {@link #start}, for a provider that sees and makes the bytes of each message. */
  public static PluginServer startEncoded(Exchange provider) {
    try {
      return new PluginServer(new Endpoint(provider, null, () -> {}));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The value of {@code TF_REATTACH_PROVIDERS} that sends these source addresses here. */
  public String reattachJson(String... sources) {
    return Reattachment.json(List.of(sources), endpoint.socket());
  }

  /** Opens a connection to this server, which the caller closes. */
  public Connection connect(String name) {
    return Connection.to(
        name, new Handshake(6, UnixDomainSocketAddress.of(endpoint.socket()), ""), null);
  }

  /** Blocks until the server is closed. */
  public void awaitClose() {
    Uninterruptibles.awaitUninterruptibly(closed);
  }

  @Override
  public void close() {
    endpoint.close();
    closed.countDown();
  }
}
