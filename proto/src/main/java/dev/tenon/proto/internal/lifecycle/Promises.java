package dev.tenon.proto.internal.lifecycle;

import dev.tenon.proto.internal.values.Numbers;
import dev.tenon.value.Refinements;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import org.jspecify.annotations.Nullable;

/** Tells whether a value is one that an unknown could turn out to be. */
final class Promises {
  private Promises() {}

  static boolean kept(Value unknown, Value actual) {
    Refinements promised = unknown.refinements();
    if (!actual.isPresent()) {
      return !(actual.isNull() && promised.notNull());
    }
    if (!unknown.type().hasDynamic()
        && !actual.type().hasDynamic()
        && !unknown.type().equals(actual.type())) {
      return false;
    }
    if (actual.hasElements() || actual.hasEntries()) {
      int size = actual.hasElements() ? actual.elements().size() : actual.entries().size();
      int least = actual.isSet() && !actual.isWhollyKnown() ? 1 : size;
      return size >= promised.minLength() && least <= promised.maxLength();
    }
    if (actual.type().equals(Type.NUMBER)) {
      return within(actual, promised.lower(), 1) && within(actual, promised.upper(), -1);
    }
    return !actual.type().equals(Type.STRING) || actual.asString().startsWith(promised.prefix());
  }

  private static boolean within(Value number, Refinements.@Nullable Bound bound, int side) {
    if (bound == null) {
      return true;
    }
    int order = side * Numbers.compare(number, Value.of(bound.number()));
    return order > 0 || (order == 0 && bound.inclusive());
  }
}
