package dev.tenon.proto.internal.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.value.Value;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.event.Level;

/**
 * A provider's log on stderr, at the level that the user asked for. No logging library is in it.
 */
public final class ProviderLog {
  /** Below warnings, these would log each frame with the secrets in it. */
  public static final List<String> TRANSPORT = List.of("io.grpc", "io.netty");

  private static volatile boolean isServed;
  private static volatile String setting = setting(System.getenv(), "TF_LOG_PROVIDER", "TF_LOG");
  private static volatile Runnable follower = () -> {};

  private ProviderLog() {}

  /** Says that this process is the provider's own, and that a host reads its log. */
  public static void adopt(String provider, Map<String, String> environment) {
    String own = "TF_LOG_PROVIDER_" + provider.toUpperCase(Locale.ROOT).replace('-', '_');
    String asked = setting(environment, own, "TF_LOG_PROVIDER", "TF_LOG");
    setting = asked.isEmpty() ? "OFF" : asked;
    isServed = true;
    level().ifPresent(JdkLogBridge::install);
    follower.run();
  }

  private static String setting(Map<String, String> environment, String... variables) {
    return Stream.of(variables)
        .map(name -> environment.getOrDefault(name, "").toUpperCase(Locale.ROOT))
        .filter(value -> !value.isEmpty())
        .findFirst()
        .orElse("");
  }

  /** Runs this now, and again if the level changes: a logger may be made before serving starts. */
  public static void follow(Runnable applyLevel) {
    follower = applyLevel;
    applyLevel.run();
  }

  /** Empty is off. Hosts take any word that is not a level, such as JSON, for TRACE. */
  public static Optional<Level> level() {
    return switch (setting) {
      case "OFF" -> Optional.empty();
      // In a test, or before serving starts.
      case "" -> Optional.of(Level.WARN);
      case "ERROR", "WARN", "INFO", "DEBUG" -> Optional.of(Level.valueOf(setting));
      default -> Optional.of(Level.TRACE);
    };
  }

  /** Writes JSON for a host, and plain text for whoever runs a test. */
  public static void write(
      Instant time, Level level, String logger, String message, Map<String, String> fields) {
    String line =
        isServed
            ? json(time, level, logger, message, fields)
            : "[%s] %s: %s%s"
                .formatted(level, logger, message, fields.isEmpty() ? "" : " " + fields);
    System.err.writeBytes((line + "\n").getBytes(UTF_8));
  }

  private static String json(
      Instant time, Level level, String logger, String message, Map<String, String> fields) {
    Map<String, Value> line = new HashMap<>();
    fields.forEach((name, field) -> line.put(name, Value.of(field)));
    line.put("@level", Value.of(level.name().toLowerCase(Locale.ROOT)));
    line.put("@message", Value.of(message));
    line.put("@module", Value.of(logger));
    line.put("@timestamp", Value.of(Timestamps.FORMAT.format(time)));
    return JsonCodec.text(Value.object(line));
  }

  /** Apart, because most runs log nothing. */
  private static final class Timestamps {
    static final DateTimeFormatter FORMAT =
        DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
  }
}
