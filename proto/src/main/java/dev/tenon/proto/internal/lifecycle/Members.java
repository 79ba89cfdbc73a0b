package dev.tenon.proto.internal.lifecycle;

import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Reaches the objects in a nested block or nested attribute, whatever its nesting. */
public final class Members {
  private Members() {}

  /** Whether the value is itself the only object. */
  public static boolean isSingle(Nested nested) {
    return nested.nesting() == Nesting.SINGLE || nested.nesting() == Nesting.GROUP;
  }

  /** Visits each object that is known and not null. */
  public static void forEach(
      Nested nested, Value value, Path path, BiConsumer<Path, Value> visitor) {
    if (!isSingle(nested)) {
      Parts.forEach(
          value,
          (step, member) -> {
            if (member.isPresent()) {
              visitor.accept(path.then(step), member);
            }
          });
    } else if (value.isPresent()) {
      visitor.accept(path, value);
    }
  }

  /** Replaces each object that is known and not null. */
  public static Value map(Nested nested, Value value, UnaryOperator<Value> change) {
    UnaryOperator<Value> ifPresent = member -> member.isPresent() ? change.apply(member) : member;
    return isSingle(nested)
        ? ifPresent.apply(value)
        : Parts.map(value, (step, member) -> ifPresent.apply(member));
  }

  /** Replaces each attribute of an object, at any depth of nesting, innermost first. */
  public static Value mapAttributes(
      Block block, Value object, BiFunction<Attribute, Value, Value> change) {
    if (!object.hasEntries()) {
      return object;
    }
    Map<String, Value> entries = new HashMap<>();
    object
        .entries()
        .forEach(
            (name, part) -> {
              Nested nested = block.nested(name);
              Attribute attribute = block.attributes().get(name);
              Value inner =
                  nested == null
                      ? part
                      : map(nested, part, member -> mapAttributes(nested.block(), member, change));
              entries.put(name, attribute == null ? inner : change.apply(attribute, inner));
            });
    return Parts.withEntries(object, entries);
  }

  /** An attribute of an object; null if the object is null, unknown if it is unknown. */
  public static Value attribute(Value object, String name, Type type) {
    if (!object.isKnown()) {
      return Value.unknown(type);
    }
    Value part = object.hasEntries() ? object.entries().get(name) : null;
    return part == null ? Value.nullOf(type) : part;
  }

  /** The elements of a list, set or tuple; none for anything else. */
  public static List<Value> of(Value collection) {
    return collection.hasElements() ? collection.elements() : List.of();
  }
}
