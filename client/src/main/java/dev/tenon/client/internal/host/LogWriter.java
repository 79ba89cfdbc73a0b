package dev.tenon.client.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tenon.client.internal.lifecycle.LogHold;
import dev.tenon.client.internal.workdir.ExitHook;
import dev.tenon.proto.internal.codec.Json;
import dev.tenon.proto.internal.plugin.LogLine;
import dev.tenon.proto.internal.plugin.Networking;
import dev.tenon.proto.internal.secrets.Redactor;
import dev.tenon.proto.internal.text.Quoting;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Writes the log that {@code TF_LOG} asks for, apart from any logger of a program that embeds
 * Tenon. Loaded only when a log is asked for.
 */
final class LogWriter implements AutoCloseable {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX", Locale.ROOT)
          .withZone(ZoneId.systemDefault());

  private final HeldLines held = new HeldLines(InstantSource.system(), this::append);
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(task -> Networking.daemon("log", task));
  private final ExitHook onSignal = new ExitHook(true);

  /** It throws nothing, since a log that cannot be written must not end an apply. */
  private final PrintStream out;

  private final boolean json;
  private final Redactor secrets;

  @SuppressWarnings("FutureReturnValueIgnored") // Closing ends the timer.
  LogWriter(OutputStream out, boolean json, Redactor secrets) {
    this.out = new PrintStream(out, true, UTF_8);
    this.json = json;
    this.secrets = secrets;
    timer.scheduleWithFixedDelay(held::writeDue, 1, 1, TimeUnit.SECONDS);
    onSignal.set(held::end);
  }

  void write(String origin, LogLine.Level level, String message) {
    held.add(origin, level, message);
  }

  Runnable hold(LogHold kind) {
    return held.hold(kind);
  }

  private void append(HeldLines.Line line) {
    String shown =
        secrets.scrub(line.text()).lines().map(Quoting::printable).collect(joining("\n  "));
    String time = TIME.format(line.time());
    String level = line.level() == LogLine.Level.UNSTATED ? "DEBUG" : line.level().name();
    out.writeBytes(
        json
            ? Json.write(
                fields -> {
                  fields.writeStartObject();
                  fields.writeStringField("@level", level.toLowerCase(Locale.ROOT));
                  fields.writeStringField("@message", shown);
                  fields.writeStringField("@module", line.origin());
                  fields.writeStringField("@timestamp", time);
                  fields.writeEndObject();
                  fields.writeRaw('\n');
                })
            : (time + " [" + level + "] " + line.origin() + ": " + shown + "\n").getBytes(UTF_8));
  }

  @Override
  public void close() {
    held.end();
    timer.shutdown();
    onSignal.cancel();
    out.close();
  }
}
