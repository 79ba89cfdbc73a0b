package dev.tenon.client.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.Encoder;
import ch.qos.logback.core.encoder.EncoderBase;
import dev.tenon.proto.internal.codec.Json;
import dev.tenon.proto.internal.plugin.LogLine;
import java.io.OutputStream;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * Writes the log through a logback context of its own, so that a program which embeds Tenon keeps
 * its settings. Loaded only when a log is asked for.
 */
final class LogWriter implements AutoCloseable {
  private static final String TIME = "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX";

  private final LoggerContext context = new LoggerContext();

  LogWriter(OutputStream out, boolean json) {
    context.setMDCAdapter(new LogbackMDCAdapter());
    Encoder<ILoggingEvent> encoder = json ? new JsonLines() : text();
    encoder.setContext(context);
    encoder.start();
    OutputStreamAppender<ILoggingEvent> appender = new OutputStreamAppender<>();
    appender.setContext(context);
    appender.setEncoder(encoder);
    appender.setOutputStream(out);
    appender.start();
    Logger root = context.getLogger(org.slf4j.Logger.ROOT_LOGGER_NAME);
    root.setLevel(Level.TRACE);
    root.addAppender(appender);
    context.start();
  }

  private static Encoder<ILoggingEvent> text() {
    PatternLayoutEncoder encoder = new PatternLayoutEncoder();
    encoder.setPattern("%d{" + TIME + "} [%level] %logger: %msg%n");
    encoder.setCharset(UTF_8);
    return encoder;
  }

  void write(String origin, LogLine.Level level, String message) {
    context
        .getLogger(origin)
        .atLevel(org.slf4j.event.Level.valueOf(level.name()))
        .log("{}", message);
  }

  @Override
  public void close() {
    context.stop();
  }

  private static final class JsonLines extends EncoderBase<ILoggingEvent> {
    private final DateTimeFormatter time =
        DateTimeFormatter.ofPattern(TIME, Locale.ROOT).withZone(ZoneId.systemDefault());

    @Override
    public byte[] encode(ILoggingEvent event) {
      return Json.write(
          out -> {
            out.writeStartObject();
            out.writeStringField("@level", event.getLevel().toString().toLowerCase(Locale.ROOT));
            out.writeStringField("@message", event.getFormattedMessage());
            out.writeStringField("@module", event.getLoggerName());
            out.writeStringField("@timestamp", time.format(event.getInstant()));
            out.writeEndObject();
            out.writeRaw('\n');
          });
    }

    @Override
    public byte[] headerBytes() {
      return new byte[0];
    }

    @Override
    public byte[] footerBytes() {
      return new byte[0];
    }
  }
}
