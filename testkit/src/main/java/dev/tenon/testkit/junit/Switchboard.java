package dev.tenon.testkit.junit;

import static java.util.Objects.requireNonNull;

import com.google.common.io.Closer;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tenon.proto.internal.plugin.PluginServer;
import dev.tenon.proto.internal.plugin.Reattachment;
import dev.tenon.testkit.internal.ProviderInstance;
import java.io.Closeable;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The socket to which a core attaches for one command. Where a core would launch a process for a
 * provider block, it makes a connection, so each connection gets a provider of its own.
 */
final class Switchboard implements AutoCloseable {
  private static final int BUFFER_BYTES = 1 << 16;

  private final Supplier<ProviderInstance> providers;
  private final ServerSocketChannel listener;
  private final Path socket;
  private final Thread operator;
  private final Closer lines = Closer.create();

  Switchboard(Supplier<ProviderInstance> providers) throws IOException {
    this.providers = providers;
    listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(null);
    socket = ((UnixDomainSocketAddress) listener.getLocalAddress()).getPath();
    Files.setPosixFilePermissions(socket, PosixFilePermissions.fromString("rw-------"));
    operator = start(this::acceptAll);
  }

  /** The value of {@code TF_REATTACH_PROVIDERS} that sends this source address here. */
  String reattachJson(String source) {
    return Reattachment.json(List.of(source), socket);
  }

  private void acceptAll() throws IOException {
    // Were it left open after a failure, the core would wait for ever.
    try (listener) {
      while (true) {
        SocketChannel core = listener.accept();
        try {
          connect(lines.register(core));
        } catch (IOException | RuntimeException e) {
          core.close();
          throw e;
        }
      }
    }
  }

  private void connect(SocketChannel core) throws IOException {
    ProviderInstance instance = providers.get();
    lines.register((Closeable) instance::close);
    PluginServer server = PluginServer.start(instance.service());
    lines.register((Closeable) server::close);
    SocketChannel provider = lines.register(SocketChannel.open(addressOf(server)));
    start(() -> copy(core, provider));
    start(() -> copy(provider, core));
  }

  private static SocketAddress addressOf(PluginServer server) {
    Map<String, String> variables = Map.of(Reattachment.VARIABLE, server.reattachJson("any"));
    return requireNonNull(Reattachment.from(variables).get("any")).address();
  }

  private static void copy(SocketChannel from, SocketChannel to) throws IOException {
    try (to) {
      for (ByteBuffer bytes = ByteBuffer.allocate(BUFFER_BYTES);
          from.read(bytes) >= 0;
          bytes.clear()) {
        to.write(bytes.flip());
      }
    }
  }

  private interface Work {
    void run() throws IOException;
  }

  private static Thread start(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // This is how the work ends. If it is too early, the core says so.
              }
            },
            "acceptance-switchboard");
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** Ends every provider that was started. */
  @Override
  public void close() throws IOException {
    listener.close();
    Uninterruptibles.joinUninterruptibly(operator);
    Files.deleteIfExists(socket);
    lines.close();
  }
}
