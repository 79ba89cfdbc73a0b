package dev.tenon.sdk.internal.binding;

import dev.tenon.proto.internal.values.Numbers;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The Java types without parts: the built-in ones, enums and the author's own. */
public final class Scalars {
  static final Codec.Scalar STRING =
      scalar(Type.STRING, String.class, Value::asString, Value::of, false);

  private final Map<Class<?>, Codec.Scalar> custom = new HashMap<>();

  /** Adds a type of the author's. */
  public <T, W> void add(
      Class<T> type,
      Class<W> written,
      Function<W, T> parse,
      Function<T, W> format,
      DeclarationErrors mistakes) {
    Codec.Scalar base = find(written);
    if (base == null || !base.type().isPrimitive() || written.isPrimitive()) {
      mistakes.add(type, "a custom type is written as a String, a boxed number or a Boolean.");
    } else {
      Codec.Scalar added =
          parsed(type, base, object -> parse.apply(written.cast(object)), format::apply);
      mistakes.addIf(custom.put(type, added) != null, type, "the type is declared twice.");
    }
  }

  Codec.@Nullable Scalar find(Class<?> type) {
    if (custom.containsKey(type)) {
      return custom.get(type);
    }
    if (type.isEnum()) {
      return constants(type, false);
    }
    return switch (type.getName()) {
      case "java.lang.String" -> STRING;
      case "boolean", "java.lang.Boolean" ->
          scalar(Type.BOOL, Boolean.class, Value::asBool, flag -> Value.of((boolean) flag), false);
      case "dev.tenon.value.Value" ->
          scalar(Type.DYNAMIC, Value.class, value -> value, value -> value, false);
      default -> Optional.ofNullable(number(type)).orElseGet(() -> TextTypes.find(type));
    };
  }

  /** Null unless it is a plain string or enum. */
  static Codec.@Nullable Scalar ignoringCase(Codec.Scalar exact) {
    if (exact.equals(STRING)) {
      return STRING.comparedBy(text -> Names.folded((String) text));
    }
    return exact.javaClass().isEnum() && !exact.hasSpellings()
        ? constants(exact.javaClass(), true)
        : null;
  }

  private static Codec.@Nullable Scalar number(Class<?> type) {
    return switch (type.getName()) {
      case "byte", "java.lang.Byte" ->
          whole(Byte.class, Byte.MAX_VALUE, BigDecimal::byteValueExact);
      case "short", "java.lang.Short" ->
          whole(Short.class, Short.MAX_VALUE, BigDecimal::shortValueExact);
      case "int", "java.lang.Integer" ->
          whole(Integer.class, Integer.MAX_VALUE, BigDecimal::intValueExact);
      case "long", "java.lang.Long" ->
          whole(Long.class, Long.MAX_VALUE, BigDecimal::longValueExact);
      case "java.math.BigInteger" ->
          exact(BigInteger.class, "a whole number", BigDecimal::toBigIntegerExact, BigDecimal::new);
      case "java.math.BigDecimal" ->
          exact(BigDecimal.class, "a finite number", Scalars::plain, number -> number);
      case "float", "java.lang.Float" -> inexact(Float.class, BigDecimal::floatValue);
      case "double", "java.lang.Double" -> inexact(Double.class, BigDecimal::doubleValue);
      default -> null;
    };
  }

  /** One scale for each number, since BigDecimal's equals looks at it. */
  private static BigDecimal plain(BigDecimal number) {
    BigDecimal stripped = number.stripTrailingZeros();
    return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
  }

  private static <T extends Number> Codec.Scalar whole(
      Class<T> type, long greatest, Function<BigDecimal, T> narrow) {
    String wanted = "a whole number from " + (-greatest - 1) + " to " + greatest;
    return exact(type, wanted, narrow, number -> BigDecimal.valueOf(number.longValue()));
  }

  private static <T> Codec.Scalar exact(
      Class<T> type, String wanted, Function<BigDecimal, T> narrow, Function<T, BigDecimal> widen) {
    Function<Value, T> read =
        value -> {
          try {
            return narrow.apply(value.asNumber());
          } catch (ArithmeticException | ValueException unfit) {
            throw new ValueException("must be " + wanted);
          }
        };
    return scalar(Type.NUMBER, type, read, number -> Value.of(widen.apply(number)), false);
  }

  private static <T extends Number> Codec.Scalar inexact(
      Class<T> type, Function<BigDecimal, T> round) {
    Function<Value, T> read =
        value -> {
          T rounded = value.isInfinite() ? null : round.apply(value.asNumber());
          if (rounded == null || Double.isInfinite(rounded.doubleValue())) {
            throw new ValueException(
                "must be within the range of a " + Names.snakeCase(type.getSimpleName()));
          }
          return rounded;
        };
    return scalar(Type.NUMBER, type, read, number -> Numbers.parse(number.toString()), true);
  }

  private static Codec.Scalar constants(Class<?> type, boolean ignoresCase) {
    Map<String, Object> byName = new LinkedHashMap<>();
    for (Object constant : type.getEnumConstants()) {
      byName.put(Names.of((Enum<?>) constant), constant);
    }
    Function<Value, Object> read =
        value -> {
          Object constant = byName.get(value.asString());
          if (constant == null && ignoresCase) {
            constant =
                byName.keySet().stream()
                    .filter(value.asString()::equalsIgnoreCase)
                    .findFirst()
                    .map(byName::get)
                    .orElse(null);
          }
          if (constant == null) {
            throw new ValueException("must be one of " + Names.quoted(byName.keySet()));
          }
          return constant;
        };
    return new Codec.Scalar(
        Type.STRING, type, read, constant -> Value.of(Names.of((Enum<?>) constant)), ignoresCase);
  }

  static <T> Codec.Scalar parsed(
      Class<T> type, Codec.Scalar base, Function<Object, T> parse, Function<T, Object> format) {
    Function<Value, T> read =
        value -> {
          try {
            return parse.apply(base.read().apply(value));
          } catch (IllegalArgumentException | DateTimeException refusal) {
            throw new ValueException("is not valid: " + refusal.getMessage());
          }
        };
    return scalar(
        base.type(), type, read, object -> base.write().apply(format.apply(object)), true);
  }

  private static <T> Codec.Scalar scalar(
      Type type,
      Class<T> java,
      Function<Value, T> read,
      Function<T, Value> write,
      boolean spelled) {
    return new Codec.Scalar(
        type, java, read::apply, object -> write.apply(java.cast(object)), spelled);
  }
}
