package dev.tenon.sdk.internal.logback;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.spi.ContextAwareBase;
import dev.tenon.proto.internal.logging.ProviderLog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.slf4j.event.KeyValuePair;

/** Found by logback when the first logger is made. A {@code logback.xml} takes its place. */
public final class HostLogging extends ContextAwareBase implements Configurator {
  @Override
  public ExecutionStatus configure(LoggerContext loggers) {
    ClassLoader resources = HostLogging.class.getClassLoader();
    if (resources.getResource("logback.xml") != null
        || resources.getResource("logback-test.xml") != null
        || System.getProperty("logback.configurationFile") != null) {
      return ExecutionStatus.INVOKE_NEXT_IF_ANY;
    }
    Stderr stderr = new Stderr();
    stderr.setContext(loggers);
    stderr.start();
    loggers.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(stderr);
    ProviderLog.follow(() -> setLevels(loggers));
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  private static void setLevels(LoggerContext loggers) {
    Level level = ProviderLog.level().map(Level::convertAnSLF4JLevel).orElse(Level.OFF);
    loggers.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(level);
    for (String transport : ProviderLog.TRANSPORT) {
      loggers
          .getLogger(transport)
          .setLevel(level.isGreaterOrEqual(Level.WARN) ? level : Level.WARN);
    }
  }

  private static final class Stderr extends AppenderBase<ILoggingEvent> {
    @Override
    protected void append(ILoggingEvent event) {
      Map<String, String> fields = new LinkedHashMap<>();
      event.getMDCPropertyMap().forEach((name, value) -> fields.put(name, String.valueOf(value)));
      for (KeyValuePair pair :
          Objects.requireNonNullElse(event.getKeyValuePairs(), List.<KeyValuePair>of())) {
        fields.put(pair.key, String.valueOf(pair.value));
      }
      if (event.getThrowableProxy() != null) {
        fields.put("error", ThrowableProxyUtil.asString(event.getThrowableProxy()));
      }
      ProviderLog.write(
          event.getInstant(),
          org.slf4j.event.Level.valueOf(event.getLevel().toString()),
          event.getLoggerName(),
          String.valueOf(event.getFormattedMessage()),
          fields);
    }
  }
}
