package dev.tenon.client.internal.functions;

import dev.tenon.client.internal.hcl.convert.Conversions;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes all that a plan shows of an output: JSON with {@code ?} for an unknown, then the type if
 * the value is wholly known and JSON does not imply it.
 */
public final class Notation {
  private Notation() {}

  public static String of(Value value) {
    boolean typed = value.isWhollyKnown() && !value.isNull() && !isImplied(value);
    return (value.containsMarks() ? "sensitive " : "")
        + content(value)
        + (typed ? " " + type(value.type()) : "");
  }

  private static boolean isImplied(Value value) {
    if (value.isNull()) {
      return value.type().isDynamic();
    }
    if (value.isTuple() || value.isObject()) {
      Collection<Value> parts = value.isTuple() ? value.elements() : value.entries().values();
      return parts.stream().allMatch(Notation::isImplied);
    }
    return value.type().isPrimitive();
  }

  private static String content(Value value) {
    if (!value.isPresent()) {
      return value.isNull() ? "null" : "?";
    }
    if (value.hasElements()) {
      return joined("[", value.elements().stream().map(Notation::content), "]");
    }
    if (value.hasEntries()) {
      return fields(value.entries(), Notation::content);
    }
    String text = Conversions.convert(value, Type.STRING).asString();
    return value.type().equals(Type.STRING) ? quote(text) : text.equals("-0") ? "0" : text;
  }

  private static String type(Type type) {
    if (type instanceof Type.CollectionOf of) {
      String kind = of instanceof Type.ListOf ? "list" : of instanceof Type.SetOf ? "set" : "map";
      return kind + "(" + type(of.element()) + ")";
    }
    if (type instanceof Type.TupleOf tuple) {
      return joined("[", tuple.elements().stream().map(Notation::type), "]");
    }
    if (type instanceof Type.ObjectOf object) {
      return fields(object.attributes(), Notation::type);
    }
    return type.isDynamic() ? "dynamic" : type.friendlyName();
  }

  private static <T> String fields(
      Map<String, T> parts, java.util.function.Function<T, String> text) {
    return joined(
        "{",
        parts.keySet().stream().map(key -> quote(key) + ":" + text.apply(parts.get(key))),
        "}");
  }

  private static String joined(String open, Stream<String> parts, String close) {
    return parts.collect(Collectors.joining(",", open, close));
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      int escape = "\"\\\b\f\n\r\t".indexOf(unit);
      if (escape >= 0) {
        quoted.append('\\').append("\"\\bfnrt".charAt(escape));
      } else {
        quoted.append(unit < ' ' || unit > '~' ? "\\u" + HexFormat.of().toHexDigits(unit) : unit);
      }
    }
    return quoted + "\"";
  }
}
