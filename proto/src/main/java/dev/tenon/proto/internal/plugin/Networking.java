package dev.tenon.proto.internal.plugin;

import dev.tenon.proto.internal.logging.ProviderLog;
import dev.tenon.proto.internal.logging.Silence;
import io.grpc.Drainable;
import io.grpc.KnownLength;
import io.grpc.MethodDescriptor;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.internal.logging.InternalLoggerFactory;
import io.netty.util.internal.logging.JdkLoggerFactory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;

/** What both ends ask of gRPC and netty. */
public final class Networking {
  static final String SHUTDOWN = "plugin.GRPCController/Shutdown";
  static final String STDIO = "plugin.GRPCStdio/StreamStdio";

  /** As much as Go providers accept. */
  static final int MAX_MESSAGE_BYTES = 256 << 20;

  /** Decoding recurses as deep as a value may nest. */
  private static final long STACK_BYTES = 16 << 20;

  private static volatile boolean ownsProcess;

  private Networking() {}

  /** Says that no other program shares this JVM, so that its global settings may be changed. */
  public static void ownProcess() {
    ownsProcess = true;
  }

  /** Uses another core for what a launch needs, while this one reads the configuration. */
  public static void expectLaunch() {
    MutualTls.generateAhead();
  }

  @SuppressWarnings("deprecation") // Its successor is not in netty 4.1, which programs may impose.
  static EventLoopGroup newLoop(String name) {
    if (ownsProcess) {
      Lean.apply();
    } else {
      Silence.unlessALoggerIsChosen();
      FrameLogGuard.install();
    }
    ThreadFactory threads = task -> daemon(name, task);
    return new NioEventLoopGroup(1, threads);
  }

  /** Waits, since a JVM is slow to exit while one of its threads is in a system call. */
  static void stop(EventLoopGroup loop) {
    loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly(1, TimeUnit.SECONDS);
  }

  public static Thread daemon(String name, Runnable task) {
    Thread thread = new Thread(null, task, name, STACK_BYTES);
    thread.setDaemon(true);
    return thread;
  }

  /** A method whose messages are left encoded. */
  static MethodDescriptor<byte[], byte[]> method(String name, boolean streams) {
    return MethodDescriptor.newBuilder(Encoded.INSTANCE, Encoded.INSTANCE)
        .setFullMethodName(name)
        .setType(
            streams
                ? MethodDescriptor.MethodType.SERVER_STREAMING
                : MethodDescriptor.MethodType.UNARY)
        .build();
  }

  private enum Encoded implements MethodDescriptor.Marshaller<byte[]> {
    INSTANCE;

    @Override
    public InputStream stream(byte[] message) {
      return new Sized(message);
    }

    @Override
    public byte[] parse(InputStream in) {
      try {
        if (!(in instanceof KnownLength)) {
          return in.readAllBytes();
        }
        byte[] message = new byte[in.available()];
        in.readNBytes(message, 0, message.length);
        return message;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static final class Sized extends ByteArrayInputStream implements Drainable, KnownLength {
    Sized(byte[] message) {
      super(message);
    }

    @Override
    public int drainTo(OutputStream target) throws IOException {
      return (int) transferTo(target);
    }
  }

  /** Turns off the log of frames, and what costs time but is of no use between local processes. */
  private static final class Lean {
    // Held, because a logger that nothing refers to forgets its level.
    private static final List<Logger> LIBRARIES =
        ProviderLog.TRANSPORT.stream().map(Logger::getLogger).toList();

    private static boolean applied;

    static synchronized void apply() {
      if (applied) {
        return;
      }
      applied = true;
      for (Logger library : LIBRARIES) {
        library.setLevel(Level.OFF);
      }
      Properties settings = System.getProperties();
      settings.putIfAbsent("io.netty.jfr.enabled", "false");
      // Pools take longer to set up and compile than they save, and TLS works on arrays anyway.
      settings.putIfAbsent("io.grpc.netty.useCustomAllocator", "false");
      settings.putIfAbsent("io.netty.allocator.type", "unpooled");
      settings.putIfAbsent("io.netty.recycler.maxCapacityPerThread", "0");
      settings.putIfAbsent("io.netty.noPreferDirect", "true");
      settings.putIfAbsent("io.netty.noUnsafe", "true");
      settings.putIfAbsent("io.netty.leakDetection.level", "disabled");
      // Channel ids would otherwise be made from a scan of the network interfaces.
      settings.putIfAbsent("io.netty.machineId", "02:00:00:00:00:00");
      settings.putIfAbsent("io.netty.processId", "1");
      InternalLoggerFactory.setDefaultFactory(JdkLoggerFactory.INSTANCE);
    }
  }
}
