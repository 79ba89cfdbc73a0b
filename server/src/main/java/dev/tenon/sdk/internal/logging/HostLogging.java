package dev.tenon.sdk.internal.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.spi.ContextAwareBase;

/** Found by logback when the first logger is made. A {@code logback.xml} takes its place. */
public final class HostLogging extends ContextAwareBase implements Configurator {
  @Override
  public ExecutionStatus configure(LoggerContext loggers) {
    if (HostLogging.class.getResource("/logback.xml") != null
        || HostLogging.class.getResource("/logback-test.xml") != null
        || System.getProperty("logback.configurationFile") != null) {
      return ExecutionStatus.INVOKE_NEXT_IF_ANY;
    }
    AppenderBase<ILoggingEvent> stderr =
        new AppenderBase<>() {
          @Override
          protected void append(ILoggingEvent event) {
            System.err.writeBytes(LogLine.of(event).getBytes(UTF_8));
          }
        };
    stderr.setContext(loggers);
    stderr.start();
    // Hosts take any word that is not a level, such as JSON, for TRACE.
    Level level = Level.toLevel(System.getProperty(LogSettings.LEVEL, "warn"), Level.TRACE);
    Logger root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
    root.setLevel(level);
    root.addAppender(stderr);
    // Below this level, the transport would log each frame with the secrets in it.
    Level transport = level.isGreaterOrEqual(Level.WARN) ? level : Level.WARN;
    loggers.getLogger("io.grpc").setLevel(transport);
    loggers.getLogger("io.netty").setLevel(transport);
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }
}
