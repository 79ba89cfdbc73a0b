package dev.tenon.client.internal.hcl.convert;

import dev.tenon.value.Refinements;
import dev.tenon.value.Type;
import dev.tenon.value.Value;

/** What is certain about the length of a collection, tuple or object that is not null. */
public final class Lengths {
  /** The upper bound of a length that has none. */
  public static final int UNBOUNDED = Integer.MAX_VALUE;

  private Lengths() {}

  public static int least(Value value) {
    if (value.isPresent()) {
      // Members with unknown parts may turn out equal to others.
      return value.isSet() && !value.isWhollyKnown() ? 1 : size(value);
    }
    return hasFixedLength(value) ? size(value.type()) : value.refinements().minLength();
  }

  public static int most(Value value) {
    if (value.isPresent()) {
      return size(value);
    }
    return hasFixedLength(value) ? size(value.type()) : value.refinements().maxLength();
  }

  public static boolean isExact(Value value) {
    return least(value) == most(value);
  }

  /** The refinements of a collection that is not null and has a length in these bounds. */
  public static Refinements between(long least, long most) {
    return Refinements.NOT_NULL.withLength(
        (int) Math.min(least, UNBOUNDED), (int) Math.min(most, UNBOUNDED));
  }

  private static boolean hasFixedLength(Value value) {
    return value.isTuple() || value.isObject();
  }

  private static int size(Value value) {
    return value.hasEntries() ? value.entries().size() : value.elements().size();
  }

  private static int size(Type type) {
    return type instanceof Type.TupleOf tuple
        ? tuple.elements().size()
        : ((Type.ObjectOf) type).attributes().size();
  }
}
