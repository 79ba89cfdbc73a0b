package dev.tenon.proto.internal.plugin;

import io.netty.util.internal.logging.InternalLogger;
import io.netty.util.internal.logging.InternalLoggerFactory;
import io.netty.util.internal.logging.JdkLoggerFactory;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Set;

/**
 * Keeps messages, and so secrets, out of the log of a program that embeds Tenon. At debug level
 * gRPC dumps every frame through netty's logging, and it has no switch for that. This factory
 * silences those two loggers and leaves all others as they were.
 */
final class FrameLogGuard extends InternalLoggerFactory {
  private static final Set<String> FRAME_LOGS =
      Set.of("io.grpc.netty.NettyClientHandler", "io.grpc.netty.NettyServerHandler");

  private final InternalLoggerFactory others;

  private FrameLogGuard(InternalLoggerFactory others) {
    this.others = others;
  }

  /** To be called before each connection, since the program may have set another factory. */
  static synchronized void install() {
    InternalLoggerFactory current = getDefaultFactory();
    if (!(current instanceof FrameLogGuard)) {
      setDefaultFactory(new FrameLogGuard(current));
    }
  }

  @Override
  protected InternalLogger newInstance(String name) {
    if (FRAME_LOGS.contains(name)) {
      return silent();
    }
    try {
      // Netty's own factories make this method public, and so no module need be opened.
      return (InternalLogger)
          others.getClass().getMethod("newInstance", String.class).invoke(others, name);
    } catch (ReflectiveOperationException notPublic) {
      return fromTheProgramsOwn(name);
    }
  }

  private InternalLogger fromTheProgramsOwn(String name) {
    try {
      Method make = InternalLoggerFactory.class.getDeclaredMethod("newInstance", String.class);
      if (make.trySetAccessible()) {
        return (InternalLogger) make.invoke(others, name);
      }
      return ((JdkLoggerFactory) JdkLoggerFactory.INSTANCE).newInstance(name);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Netty's logger factory has changed", e);
    }
  }

  /** A frame log asks whether its level is enabled before it does anything else. */
  private static InternalLogger silent() {
    return (InternalLogger)
        Proxy.newProxyInstance(
            InternalLogger.class.getClassLoader(),
            new Class<?>[] {InternalLogger.class},
            (self, method, arguments) -> method.getReturnType() == boolean.class ? false : null);
  }
}
