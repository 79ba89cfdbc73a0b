package dev.tenon.proto.internal.logging;

import com.google.common.base.Throwables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.logging.ConsoleHandler;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.Stream;

/**
 * Sends {@code java.util.logging}, and so {@code System.Logger}, to the host. It does not go by way
 * of SLF4J, which is slow to load and may itself be bound to {@code java.util.logging}.
 */
final class JdkLogBridge extends Handler {
  /** Below INFO, the JDK logs each HTTP header, tokens included. */
  private static final List<String> JDK = List.of("java", "javax", "jdk", "sun");

  /** Held, because a logger that nothing refers to forgets its level. */
  private final List<Logger> limited = new ArrayList<>();

  private JdkLogBridge() {}

  /** Takes the place of the JDK's console, unless the author has set the logging up. */
  static void install(org.slf4j.event.Level asked) {
    if (System.getProperty("java.util.logging.config.file") != null
        || System.getProperty("java.util.logging.config.class") != null) {
      return;
    }
    Logger root = Logger.getLogger("");
    Handler[] handlers = root.getHandlers();
    if (handlers.length != 1 || !(handlers[0] instanceof ConsoleHandler)) {
      return;
    }
    Level level = ofJdk(asked);
    JdkLogBridge bridge = new JdkLogBridge();
    bridge.setLevel(level);
    bridge.limit(JDK, Level.INFO);
    bridge.limit(ProviderLog.TRANSPORT, Level.WARNING);
    root.removeHandler(handlers[0]);
    root.addHandler(bridge);
    root.setLevel(level);
  }

  private void limit(List<String> names, Level finest) {
    if (getLevel().intValue() < finest.intValue()) {
      for (String name : names) {
        Logger logger = Logger.getLogger(name);
        logger.setLevel(finest);
        limited.add(logger);
      }
    }
  }

  /** The finest of the JDK's levels that counts as this one. */
  private static Level ofJdk(org.slf4j.event.Level level) {
    return switch (level) {
      case ERROR -> Level.SEVERE;
      case WARN -> Level.WARNING;
      case INFO -> Level.INFO;
      case DEBUG -> Level.FINE;
      case TRACE -> Level.ALL;
    };
  }

  @Override
  public void publish(LogRecord entry) {
    if (!isLoggable(entry)) {
      return;
    }
    ProviderLog.write(
        entry.getInstant(),
        Stream.of(org.slf4j.event.Level.values())
            .filter(level -> entry.getLevel().intValue() >= ofJdk(level).intValue())
            .findFirst()
            .orElseThrow(),
        Objects.toString(entry.getLoggerName(), ""),
        String.valueOf(new SimpleFormatter().formatMessage(entry)),
        entry.getThrown() == null
            ? Map.of()
            : Map.of("error", Throwables.getStackTraceAsString(entry.getThrown())));
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
