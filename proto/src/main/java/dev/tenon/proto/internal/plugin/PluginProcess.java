package dev.tenon.proto.internal.plugin;

import com.google.common.base.Throwables;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.proto.internal.wire.Exchange;
import dev.tenon.proto.internal.wire.Failures;
import dev.tenon.proto.internal.wire.Rpc;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A provider that this JVM launched. Calls wait, without blocking, until it has shaken hands, and
 * fail with an error that names it if it cannot or if it dies.
 */
public final class PluginProcess implements Exchange, AutoCloseable {
  private final Launch launch;
  private final OutputTail tail = new OutputTail();
  private final CompletableFuture<Running> running = new CompletableFuture<>();
  private @Nullable Child child;
  private @Nullable CompletableFuture<String> fate;
  private boolean closed;

  private record Running(Child child, Handshake handshake, Connection connection) {}

  private PluginProcess(Launch launch) {
    this.launch = launch;
  }

  /** Launches in the background. */
  public static PluginProcess start(Launch launch) {
    PluginProcess process = new PluginProcess(launch);
    Networking.daemon("launch " + launch.name(), process::run).start();
    return process;
  }

  /** Fails with a {@code DiagnosticException} if the launch does. */
  public CompletableFuture<Handshake> handshake() {
    return running.thenApply(Running::handshake);
  }

  /** Fails with a {@code DiagnosticException} if the launch does. */
  public CompletableFuture<Long> pid() {
    return running.thenApply(provider -> provider.child().pid());
  }

  private void run() {
    try {
      running.complete(connect(launch.executable().get()));
    } catch (RuntimeException | Error e) {
      running.completeExceptionally(e);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Only Go providers have the stream of output.
  private Running connect(Path executable) {
    MutualTls tls = launch.usesTls() ? MutualTls.generate() : null;
    Child started;
    try {
      started = spawn(launch.command(executable, tls));
    } catch (IOException e) {
      throw notStarted(executable, "It cannot be run: " + Throwables.getRootCause(e).getMessage());
    }
    try {
      Handshake handshake = Handshake.parse(firstLine(started));
      if (handshake.address() instanceof UnixDomainSocketAddress socket) {
        started.listensOn(socket.getPath());
      }
      Connection connection = Connection.to(launch.name(), handshake, tls);
      connection.readOutput(new Lines(this::printed)::write);
      return new Running(started, handshake, connection);
    } catch (IllegalArgumentException | IOException e) {
      started.kill();
      started.awaitEnd();
      throw notStarted(executable, launch.scrub().apply(String.valueOf(e.getMessage())));
    } catch (RuntimeException | Error own) {
      started.kill();
      throw own;
    }
  }

  private synchronized Child spawn(ProcessBuilder command) throws IOException {
    if (closed) {
      throw new IOException("the command has ended");
    }
    child = new Child(launch.name(), command, this::printed);
    return child;
  }

  private String firstLine(Child started) throws IOException {
    Optional<String> line = started.awaitFirstLine(launch.patience());
    if (line.isPresent()) {
      return line.get();
    }
    OptionalInt status = started.awaitEnd();
    throw new IOException(
        status.isPresent()
            ? "It " + ending(status.getAsInt()) + " before its handshake."
            : "It printed no handshake within " + launch.patience().toSeconds() + " seconds.");
  }

  private void printed(String text) {
    LogLine line = LogLine.parse(text);
    tail.add(line);
    launch.log().accept(line);
  }

  private DiagnosticException notStarted(Path executable, String reason) {
    return Diagnostic.error(
            "Provider did not start",
            "The provider "
                + launch.name()
                + " did not start. "
                + reason
                + "\n\nIts executable is "
                + Quoting.printable(executable.toString())
                + "."
                + tail.describe(launch.scrub()))
        .exception();
  }

  @Override
  public CompletableFuture<Void> call(Rpc rpc, byte[] request, Consumer<byte[]> replies) {
    return running.thenCompose(
        provider ->
            provider
                .connection()
                .attempt(rpc, request, replies)
                .exceptionallyCompose(failure -> explain(provider.child(), rpc, failure)));
  }

  private CompletableFuture<Void> explain(Child provider, Rpc rpc, Throwable failure) {
    if (!(Failures.cause(failure) instanceof Connection.Lost lost)) {
      return CompletableFuture.failedFuture(failure);
    }
    return fate(provider, lost)
        .thenAccept(
            what -> {
              throw Diagnostic.error(
                      "Provider did not respond",
                      "The provider "
                          + launch.name()
                          + " did not answer the call "
                          + rpc
                          + ". "
                          + what
                          + tail.describe(launch.scrub()))
                  .exception();
            });
  }

  /** What became of it, found out once for all the calls in flight and off the network thread. */
  private synchronized CompletableFuture<String> fate(Child provider, Connection.Lost lost) {
    if (fate == null) {
      fate =
          CompletableFuture.supplyAsync(
              () -> {
                OptionalInt status = provider.awaitEnd();
                return status.isPresent()
                    ? "It " + ending(status.getAsInt()) + "."
                    : "It is running, but the connection to it failed: " + lost.getMessage();
              },
              task -> Networking.daemon("end " + launch.name(), task).start());
    }
    return fate;
  }

  private static String ending(int status) {
    int signal = status - 128;
    return "ended with exit code "
        + status
        + (signal > 0 && signal < 32 ? " (signal " + signal + ")" : "");
  }

  /** Ends it if it has not shaken hands yet, and so has been sent nothing. */
  public void abandonLaunch() {
    Diagnostic interrupted =
        Diagnostic.error("Interrupted", "The provider " + launch.name() + " had not started yet.");
    if (running.completeExceptionally(interrupted.exception())) {
      synchronized (this) {
        closed = true;
        if (child != null) {
          child.kill();
        }
      }
    }
  }

  /** Asks it to end, without waiting, so that several can end at once. */
  @SuppressWarnings("FutureReturnValueIgnored") // A Go provider ends without replying.
  public void beginClose() {
    Child started;
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
      started = child;
    }
    if (running.isDone()) {
      running.thenAccept(provider -> provider.connection().shutDown());
    } else if (started != null) {
      started.kill();
    }
  }

  /** Asks it to end, and kills it if it has not within two seconds. */
  @Override
  public void close() {
    beginClose();
    synchronized (this) {
      if (child == null) {
        return;
      }
    }
    Running provider = running.exceptionally(failure -> null).join();
    if (provider != null) {
      provider.child().awaitEnd();
      provider.child().kill();
      provider.connection().close();
    }
  }
}
