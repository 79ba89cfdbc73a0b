package dev.tenon.proto.internal.lifecycle;

import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Value;
import java.util.Collection;
import java.util.Iterator;

/** Equality as the lifecycle rules mean it. */
public final class Sameness {
  private Sameness() {}

  /**
   * Like {@code equals}, but any two nulls are the same, and so are any two unknowns: a trip to a
   * provider may drop refinements, and settle the type of either.
   */
  public static boolean same(Value left, Value right) {
    if (!left.isPresent() || !right.isPresent()) {
      return left.isNull() == right.isNull() && left.isKnown() == right.isKnown();
    }
    if (left.hasEntries() && right.hasEntries()) {
      return left.entries().keySet().equals(right.entries().keySet())
          && allSame(left.entries().values(), right.entries().values());
    }
    if (left.hasElements() && right.hasElements()) {
      return left.elements().size() == right.elements().size()
          && allSame(left.elements(), right.elements());
    }
    return left.equals(right);
  }

  /** The same, and a list also differs from a tuple or a set, and a map from an object. */
  public static boolean identical(Value left, Value right) {
    return same(left, right) && alike(left, right);
  }

  private static boolean alike(Value left, Value right) {
    if (!left.hasEntries() && !left.hasElements()) {
      return true;
    }
    Iterator<Value> others = Parts.of(right).iterator();
    return left.isObject() == right.isObject()
        && left.isTuple() == right.isTuple()
        && left.isSet() == right.isSet()
        && Parts.of(left).stream().allMatch(part -> alike(part, others.next()));
  }

  private static boolean allSame(Collection<Value> left, Collection<Value> right) {
    Iterator<Value> others = right.iterator();
    for (Value one : left) {
      if (!same(one, others.next())) {
        return false;
      }
    }
    return true;
  }
}
