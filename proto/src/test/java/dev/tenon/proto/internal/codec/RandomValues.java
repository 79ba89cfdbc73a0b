package dev.tenon.proto.internal.codec;

import dev.tenon.proto.internal.values.Numbers;
import dev.tenon.value.Refinements;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded types, and values of them. */
record RandomValues(Random random, boolean withUnknowns) {
  private static final List<String> TEXTS =
      List.of("", "a", "id", "é", "\"\n", "😀", "x".repeat(300));
  private static final List<String> NUMBERS =
      List.of(
          "0",
          "-1",
          "255",
          "0.5",
          "0.1",
          "9223372036854775807",
          "9223372036854775808",
          "1e40",
          "-3.000000000000000000001");

  Type type(int depth) {
    return switch (random.nextInt(depth == 0 ? 3 : 8)) {
      case 0 -> Type.STRING;
      case 1 -> Type.NUMBER;
      case 2 -> Type.BOOL;
      case 3 -> Type.list(type(depth - 1));
      case 4 -> Type.set(type(depth - 1));
      case 5 -> Type.map(type(depth - 1));
      case 6 -> Type.tuple(some(() -> type(depth - 1)));
      default -> Type.object(named(() -> type(depth - 1)));
    };
  }

  Value value(Type type) {
    int choice = random.nextInt(12);
    if (choice == 0) {
      return Value.nullOf(type);
    }
    if (choice < 3 && withUnknowns) {
      return Value.unknown(type, choice == 1 ? Refinements.NONE : refinements(type));
    }
    if (type instanceof Type.ListOf list) {
      return Value.list(list.element(), some(() -> value(list.element())));
    }
    if (type instanceof Type.SetOf set) {
      return Value.set(set.element(), some(() -> value(set.element())));
    }
    if (type instanceof Type.MapOf map) {
      return Value.map(map.element(), named(() -> value(map.element())));
    }
    if (type instanceof Type.TupleOf tuple) {
      return Value.tuple(tuple.elements().stream().map(this::value).toList());
    }
    if (type instanceof Type.ObjectOf object) {
      Map<String, Value> attributes = new HashMap<>();
      object.attributes().forEach((name, member) -> attributes.put(name, value(member)));
      return Value.object(attributes);
    }
    if (type.equals(Type.BOOL)) {
      return Value.of(random.nextBoolean());
    }
    return type.equals(Type.STRING) ? Value.of(oneOf(TEXTS)) : Numbers.parse(oneOf(NUMBERS));
  }

  private Refinements refinements(Type type) {
    if (type.equals(Type.STRING)) {
      return Refinements.NOT_NULL.withPrefix("arn:");
    }
    if (type.equals(Type.NUMBER)) {
      return Refinements.NONE.withRange(new Refinements.Bound(BigDecimal.ONE, false), null);
    }
    return type instanceof Type.CollectionOf
        ? Refinements.NONE.withLength(1, 4)
        : Refinements.NOT_NULL;
  }

  private <T> List<T> some(Supplier<T> maker) {
    return Stream.generate(maker).limit(random.nextInt(4)).toList();
  }

  private <T> Map<String, T> named(Supplier<T> maker) {
    Map<String, T> entries = new HashMap<>();
    some(maker).forEach(entry -> entries.put(oneOf(TEXTS), entry));
    return entries;
  }

  private String oneOf(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
