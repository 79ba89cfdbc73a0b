package dev.tenon.proto.internal.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A line that a provider printed, in any of the forms that hosts understand. */
public record LogLine(Level level, String text) {
  /** From the most to the least detailed. */
  public enum Level {
    TRACE,
    DEBUG,
    INFO,
    WARN,
    ERROR,
    /** The line names no level. */
    UNSTATED
  }

  static LogLine parse(String line) {
    if (line.startsWith("{") && line.contains("\"@level\"")) {
      try {
        return structured(JsonCodec.decodeImplied(line.getBytes(UTF_8)).entries());
      } catch (ValueException e) {
        return new LogLine(Level.DEBUG, line);
      }
    }
    int start = afterTimestamp(line);
    for (Level level : Level.values()) {
      String tag = "[" + level + "]";
      if (line.startsWith(tag, start)) {
        return new LogLine(level, line.substring(start + tag.length()).strip());
      }
    }
    return new LogLine(Level.UNSTATED, line);
  }

  /** Go's standard logger puts the date and the time first. */
  private static int afterTimestamp(String line) {
    int i = 0;
    while (i < line.length() && "0123456789/:. ".indexOf(line.charAt(i)) >= 0) {
      i++;
    }
    return i;
  }

  private static LogLine structured(Map<String, Value> fields) {
    StringBuilder text = new StringBuilder(plain(fields.get("@message")));
    fields.forEach(
        (name, value) -> {
          if (!name.startsWith("@")) {
            text.append(' ').append(name).append('=').append(plain(value));
          }
        });
    String named = plain(fields.get("@level"));
    for (Level level : Level.values()) {
      if (level.name().equalsIgnoreCase(named)) {
        return new LogLine(level, text.toString());
      }
    }
    return new LogLine(Level.DEBUG, text.toString());
  }

  private static String plain(@Nullable Value value) {
    if (value == null || value.isNull()) {
      return "";
    }
    return value.type().equals(Type.STRING)
        ? value.asString()
        : new String(JsonCodec.encode(value, value.type()), UTF_8);
  }
}
