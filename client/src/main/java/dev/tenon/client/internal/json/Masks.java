package dev.tenon.client.internal.json;

import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Mark;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Values of the same shape as another, with {@code true} at the parts that have some property. */
final class Masks {
  private static final Value NO = Value.of(false);
  private static final Value YES = Value.of(true);

  private Masks() {}

  /** A set with a sensitive part is sensitive as a whole. */
  static Value sensitive(Value value) {
    if (value.marks().contains(Mark.SENSITIVE)
        || (value.isSet() && Marks.any(value, Marks::isSensitive))) {
      return YES;
    }
    Type type = value.isKnown() ? Type.DYNAMIC : value.type();
    if (type instanceof Type.ObjectOf || type instanceof Type.MapOf) {
      return Value.object(Map.of());
    }
    return type.isDynamic() || type.isPrimitive()
        ? ofParts(value, Masks::sensitive)
        : Value.tuple(List.of());
  }

  static Value unknown(Value value) {
    return value.isKnown() ? ofParts(value, Masks::unknown) : YES;
  }

  private static Value ofParts(Value value, UnaryOperator<Value> mask) {
    // The keys and length of what is withheld are withheld too.
    if (value.marks().stream().anyMatch(mark -> !Marks.isSensitive(mark))) {
      return NO;
    }
    if (value.hasElements()) {
      return Value.tuple(value.elements().stream().map(mask).toList());
    }
    if (!value.hasEntries()) {
      return NO;
    }
    Map<String, Value> entries = new HashMap<>();
    value.entries().forEach((name, part) -> entries.put(name, mask.apply(part)));
    entries.values().removeIf(NO::equals);
    return Value.object(entries);
  }
}
