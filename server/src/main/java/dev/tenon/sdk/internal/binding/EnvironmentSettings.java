package dev.tenon.sdk.internal.binding;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.values.Numbers;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Fills the settings that a user left out from the provider's environment. */
public final class EnvironmentSettings {
  private final Map<String, String> environment;

  private EnvironmentSettings(Map<String, String> environment) {
    this.environment = environment;
  }

  /** Throws a DiagnosticException if a variable's text is not of its setting's type. */
  public static Value fill(RecordSchema shape, Value config, Map<String, String> environment) {
    return new EnvironmentSettings(environment).fill(shape, config, Path.ROOT);
  }

  /** Makes unknown what the environment may give, since validation needs no credentials. */
  public static Value pending(RecordSchema shape, Value config) {
    return shape.map(
        config,
        (member, written) -> {
          NestedRecords nest = member.nest();
          if (nest != null && nest.isSingle()) {
            return pending(nest.shape(), written);
          }
          return written.isNull() && !member.variables().isEmpty()
              ? Value.unknown(member.codec().type())
              : written;
        });
  }

  /** Such as "the environment variable PGHOST or PG_HOST". */
  public static String phrase(List<String> variables) {
    return "the environment variable " + String.join(" or ", variables);
  }

  private Value fill(RecordSchema shape, Value object, Path outer) {
    return shape.map(
        object, (member, written) -> fill(member, written, outer.attribute(member.name())));
  }

  private Value fill(Member member, Value written, Path path) {
    NestedRecords nest = member.nest();
    if (nest != null && nest.isSingle()) {
      return fill(nest.shape(), written, path);
    }
    for (String variable : written.isNull() ? member.variables() : List.<String>of()) {
      String text = environment.getOrDefault(variable, "");
      if (!text.isEmpty()) {
        return read(member, variable, text, path);
      }
    }
    return written;
  }

  private static Value read(Member member, String variable, String text, Path path) {
    Type type = member.codec().type();
    if (type.equals(Type.STRING)) {
      return Value.of(text);
    }
    String word = text.strip().toLowerCase(Locale.ROOT);
    try {
      return type.equals(Type.BOOL) ? flag(word) : Numbers.parse(word);
    } catch (ValueException unfit) {
      String wanted = type.equals(Type.BOOL) ? "true, false, 1 or 0" : "a number";
      // The text is left out: a variable can hold a secret whatever its setting is.
      String detail =
          path + " comes from " + phrase(List.of(variable)) + ", which must be " + wanted + ".";
      throw Diagnostic.error("Invalid environment variable", detail).atPath(path).exception();
    }
  }

  private static Value flag(String word) {
    return switch (word) {
      case "true", "1" -> Value.of(true);
      case "false", "0" -> Value.of(false);
      default -> throw new ValueException("is not a boolean");
    };
  }
}
