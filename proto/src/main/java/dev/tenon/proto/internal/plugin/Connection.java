package dev.tenon.proto.internal.plugin;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.OwnFailure;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.proto.internal.wire.Exchange;
import dev.tenon.proto.internal.wire.Failures;
import dev.tenon.proto.internal.wire.PrintedOutput;
import dev.tenon.proto.internal.wire.Rpc;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.netty.NettyChannelBuilder;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslHandler;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.util.Base64;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A host's gRPC channel to one provider. Replies arrive on its one network thread. */
public final class Connection implements Exchange, AutoCloseable {
  private final String provider;
  private final EventLoopGroup loop;
  private final ManagedChannel channel;
  private final Map<Rpc, MethodDescriptor<byte[], byte[]>> methods = new EnumMap<>(Rpc.class);
  private volatile @Nullable Throwable tlsFailure;

  /** The call failed because the connection did. */
  static final class Lost extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Lost(String reason) {
      super(reason, null, false, false);
    }
  }

  private Connection(String provider, Handshake handshake, @Nullable Supplier<SslHandler> tls) {
    this.provider = provider;
    for (Rpc rpc : Rpc.values()) {
      methods.put(rpc, Networking.method(rpc.method(handshake.protocol()), rpc.streams()));
    }
    SocketAddress address = handshake.address();
    loop = Networking.newLoop("network " + provider);
    channel =
        NettyChannelBuilder.forAddress(address, InsecureChannelCredentials.create())
            .channelFactory(() -> socket(address, tls), address.getClass())
            .eventLoopGroup(loop)
            .withOption(ChannelOption.SO_KEEPALIVE, null)
            .overrideAuthority("localhost")
            .maxInboundMessageSize(Networking.MAX_MESSAGE_BYTES)
            .flowControlWindow(Networking.MAX_MESSAGE_BYTES)
            .idleTimeout(30, TimeUnit.DAYS)
            .disableRetry()
            .directExecutor()
            .offloadExecutor(Runnable::run)
            .build();
  }

  /**
   * Connects on first use.
   *
   * @param provider its name, for errors
   * @param tls null for plaintext
   * @throws IllegalArgumentException if the handshake has no certificate that can be read
   */
  public static Connection to(String provider, Handshake handshake, @Nullable MutualTls tls) {
    if (tls == null) {
      return new Connection(provider, handshake, null);
    }
    if (handshake.certificate().isEmpty()) {
      throw new IllegalArgumentException(
          "It was asked for mutual TLS, but its handshake has no certificate.");
    }
    byte[] certificate = Base64.getMimeDecoder().decode(handshake.certificate());
    return new Connection(provider, handshake, tls.handlers(certificate, true));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Adding a listener cannot fail.
  private Channel socket(SocketAddress address, @Nullable Supplier<SslHandler> tls) {
    Channel socket =
        address instanceof UnixDomainSocketAddress
            ? new NioDomainSocketChannel()
            : new NioSocketChannel();
    if (tls != null) {
      SslHandler handler = tls.get();
      handler.handshakeFuture().addListener(done -> tlsFailure = done.cause());
      socket.pipeline().addFirst(handler);
    }
    return socket;
  }

  @Override
  public CompletableFuture<Void> call(Rpc rpc, byte[] request, Consumer<byte[]> replies) {
    return attempt(rpc, request, replies)
        .exceptionallyCompose(
            failure ->
                CompletableFuture.failedFuture(
                    Failures.cause(failure) instanceof Lost lost
                        ? Diagnostic.error(
                                "Provider cannot be reached",
                                "The call "
                                    + rpc
                                    + " to the provider "
                                    + provider
                                    + " failed: "
                                    + lost.getMessage())
                            .exception()
                        : failure));
  }

  /** As {@link #call}, but fails with {@link Lost} if the connection does. */
  CompletableFuture<Void> attempt(Rpc rpc, byte[] request, Consumer<byte[]> replies) {
    return send(requireNonNull(methods.get(rpc)), request, replies);
  }

  /** Reads what a Go provider prints, until it ends. */
  CompletableFuture<Void> readOutput(Consumer<byte[]> printed) {
    return send(
        Networking.method(Networking.STDIO, true),
        new byte[0],
        message -> printed.accept(PrintedOutput.of(message)));
  }

  /** Asks the provider's process to end. It may do so without a reply, so that this fails. */
  public CompletableFuture<Void> shutDown() {
    return send(Networking.method(Networking.SHUTDOWN, false), new byte[0], reply -> {});
  }

  private CompletableFuture<Void> send(
      MethodDescriptor<byte[], byte[]> method, byte[] request, Consumer<byte[]> replies) {
    Listener listener = new Listener(method.getFullMethodName(), replies);
    try {
      // From another thread, each step of a call would wake the network thread again.
      loop.execute(() -> start(method, request, listener));
    } catch (RejectedExecutionException e) {
      listener.done.completeExceptionally(new Lost("closed"));
    }
    return listener.done;
  }

  private void start(MethodDescriptor<byte[], byte[]> method, byte[] request, Listener listener) {
    try {
      ClientCall<byte[], byte[]> call = channel.newCall(method, CallOptions.DEFAULT);
      call.start(listener, new Metadata());
      call.request(Integer.MAX_VALUE);
      call.sendMessage(request);
      call.halfClose();
    } catch (RuntimeException | Error own) {
      listener.done.completeExceptionally(own);
    }
  }

  @Override
  public void close() {
    channel.shutdownNow();
    Networking.stop(loop);
  }

  private final class Listener extends ClientCall.Listener<byte[]> {
    private final CompletableFuture<Void> done = new CompletableFuture<>();
    private final String method;
    private final Consumer<byte[]> replies;

    Listener(String method, Consumer<byte[]> replies) {
      this.method = method;
      this.replies = replies;
    }

    @Override
    public void onMessage(byte[] message) {
      try {
        replies.accept(message);
      } catch (RuntimeException e) {
        done.completeExceptionally(e);
        throw e;
      }
    }

    @Override
    public void onClose(Status status, Metadata trailers) {
      if (status.isOk()) {
        done.complete(null);
      } else {
        done.completeExceptionally(failure(status));
      }
    }

    private RuntimeException failure(Status status) {
      if (status.getCode() == Status.Code.UNIMPLEMENTED) {
        return new UnsupportedOperationException(method);
      }
      Throwable cause = tlsFailure == null ? status.getCause() : tlsFailure;
      if (cause != null
          && Throwables.getCausalChain(cause).stream().anyMatch(Error.class::isInstance)) {
        return OwnFailure.of(cause).exception();
      }
      if (cause != null) {
        return new Lost(Objects.toString(Throwables.getRootCause(cause).getMessage(), "closed"));
      }
      String reason = Quoting.printable(Objects.toString(status.getDescription(), "no reason"));
      if (status.getCode() == Status.Code.UNAVAILABLE) {
        return new Lost(reason);
      }
      return Diagnostic.error(
              "Provider call failed",
              "The call "
                  + method
                  + " to the provider "
                  + provider
                  + " ended with the gRPC status "
                  + status.getCode()
                  + ": "
                  + reason)
          .exception();
    }
  }
}
