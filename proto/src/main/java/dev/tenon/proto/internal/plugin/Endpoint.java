package dev.tenon.proto.internal.plugin;

import dev.tenon.proto.internal.wire.Exchange;
import dev.tenon.proto.internal.wire.Failures;
import dev.tenon.proto.internal.wire.Rpc;
import io.grpc.HandlerRegistry;
import io.grpc.InsecureServerCredentials;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerMethodDefinition;
import io.grpc.Status;
import io.grpc.netty.NettyServerBuilder;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.socket.nio.NioServerDomainSocketChannel;
import io.netty.handler.ssl.SslHandler;
import java.io.File;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A provider's gRPC server, on a Unix socket that only its user may use. */
final class Endpoint implements AutoCloseable {
  /** The shortest limit on a socket's path, that of macOS, with room for the file's name. */
  private static final int MAX_FOLDER_BYTES = 70;

  private final Path socket = newSocketPath();
  private final EventLoopGroup loop = Networking.newLoop("network");
  private final AtomicInteger connections = new AtomicInteger();
  private final Server server;

  /** Listens at once. Null for {@code tls} is plaintext. */
  Endpoint(Exchange provider, @Nullable Supplier<SslHandler> tls, Runnable onShutdown)
      throws IOException {
    server =
        NettyServerBuilder.forAddress(
                UnixDomainSocketAddress.of(socket), InsecureServerCredentials.create())
            .channelFactory(() -> listener(tls))
            .bossEventLoopGroup(loop)
            .workerEventLoopGroup(loop)
            .withChildOption(ChannelOption.SO_KEEPALIVE, null)
            .maxInboundMessageSize(Networking.MAX_MESSAGE_BYTES)
            .flowControlWindow(Networking.MAX_MESSAGE_BYTES)
            .fallbackHandlerRegistry(new Methods(provider, onShutdown))
            .directExecutor()
            .build()
            .start();
    Files.setPosixFilePermissions(socket, PosixFilePermissions.fromString("rw-------"));
  }

  private static Path newSocketPath() {
    String folder = "/tmp";
    for (String variable : List.of("TMPDIR", "PLUGIN_UNIX_SOCKET_DIR")) {
      String value = System.getenv(variable);
      if (value != null && fitsTheHandshake(value) && new File(value).canWrite()) {
        folder = value;
      }
    }
    long random = ThreadLocalRandom.current().nextLong();
    return Path.of(folder, "plugin-" + Long.toUnsignedString(random, Character.MAX_RADIX));
  }

  private static boolean fitsTheHandshake(String folder) {
    return folder.startsWith("/")
        && folder.length() <= MAX_FOLDER_BYTES
        && folder.chars().allMatch(c -> c >= ' ' && c < '|');
  }

  private ServerChannel listener(@Nullable Supplier<SslHandler> tls) {
    ServerChannel listener = new NioServerDomainSocketChannel();
    listener
        .pipeline()
        .addFirst(
            new ChannelInboundHandlerAdapter() {
              @Override
              @SuppressWarnings("FutureReturnValueIgnored") // Adding a listener cannot fail.
              public void channelRead(ChannelHandlerContext context, Object accepted) {
                Channel connection = (Channel) accepted;
                if (tls != null) {
                  connection.pipeline().addFirst(tls.get());
                }
                connections.incrementAndGet();
                connection.closeFuture().addListener(closed -> connections.decrementAndGet());
                context.fireChannelRead(connection);
              }
            });
    return listener;
  }

  Path socket() {
    return socket;
  }

  boolean isConnected() {
    return connections.get() > 0;
  }

  @Override
  public void close() {
    server.shutdownNow();
    Networking.stop(loop);
    socket.toFile().delete();
  }

  private static final class Methods extends HandlerRegistry {
    private final Map<String, ServerMethodDefinition<?, ?>> methods = new HashMap<>();

    Methods(Exchange provider, Runnable onShutdown) {
      for (Rpc rpc : Rpc.values()) {
        add(rpc.method(6), rpc.streams(), (call, request) -> answer(provider, rpc, call, request));
      }
      add(
          Networking.SHUTDOWN,
          false,
          (call, request) -> {
            call.sendMessage(new byte[0]);
            call.close(Status.OK, new Metadata());
            onShutdown.run();
          });
    }

    @Override
    public @Nullable ServerMethodDefinition<?, ?> lookupMethod(
        String name, @Nullable String authority) {
      return methods.get(name);
    }

    private void add(
        String name, boolean streams, BiConsumer<ServerCall<byte[], byte[]>, byte[]> handler) {
      methods.put(
          name,
          ServerMethodDefinition.create(
              Networking.method(name, streams),
              (call, headers) -> {
                call.request(1);
                return new ServerCall.Listener<byte[]>() {
                  private byte @Nullable [] request;

                  @Override
                  public void onMessage(byte[] message) {
                    request = message;
                  }

                  @Override
                  public void onHalfClose() {
                    if (request == null) {
                      call.close(Status.INTERNAL.withDescription("no request"), new Metadata());
                    } else {
                      call.sendHeaders(new Metadata());
                      handler.accept(call, request);
                    }
                  }
                };
              }));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes to the caller as a status.
    private static void answer(
        Exchange provider, Rpc rpc, ServerCall<byte[], byte[]> call, byte[] request) {
      provider
          .call(
              rpc,
              request,
              reply -> {
                synchronized (call) {
                  call.sendMessage(reply);
                }
              })
          .whenComplete(
              (done, failure) -> {
                synchronized (call) {
                  call.close(status(failure), new Metadata());
                }
              });
    }

    private static Status status(@Nullable Throwable failure) {
      if (failure == null) {
        return Status.OK;
      }
      Throwable cause = Failures.cause(failure);
      return cause instanceof UnsupportedOperationException
          ? Status.UNIMPLEMENTED
          : Status.UNKNOWN.withDescription(cause.getMessage());
    }
  }
}
