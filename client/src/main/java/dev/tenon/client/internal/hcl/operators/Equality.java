package dev.tenon.client.internal.hcl.operators;

import dev.tenon.client.internal.hcl.convert.Lengths;
import dev.tenon.proto.internal.values.Numbers;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Refinements;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.Collection;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Whether two values are equal in the language, where unknown parts may leave that open. */
public enum Equality {
  EQUAL,
  DIFFERENT,
  UNDECIDED;

  /** Nothing is converted, so values of different types differ. All nulls are equal. */
  public static Equality of(Value left, Value right) {
    if (!left.isKnown() || !right.isKnown()) {
      boolean possible = left.isKnown() ? mayBecome(right, left) : mayBecome(left, right);
      return possible ? UNDECIDED : DIFFERENT;
    }
    if (left.isNull() || right.isNull()) {
      return left.isNull() && right.isNull() ? EQUAL : DIFFERENT;
    }
    if (left.isWhollyKnown() && right.isWhollyKnown()) {
      return left.equals(right) ? EQUAL : DIFFERENT;
    }
    if (!mayBeSame(left.type(), right.type())) {
      return DIFFERENT;
    }
    if (left.isSet() || hasUndecidedType(left) || hasUndecidedType(right)) {
      return UNDECIDED;
    }
    if (!left.type().equals(right.type())) {
      return DIFFERENT;
    }
    return left.hasEntries() ? ofEntries(left, right) : ofElements(left, right);
  }

  /** As in OpenTofu, the first pair that is not certainly equal decides. */
  private static Equality ofElements(Value left, Value right) {
    Equality found = left.elements().size() == right.elements().size() ? EQUAL : DIFFERENT;
    for (int i = 0; found == EQUAL && i < left.elements().size(); i++) {
      found = of(left.elements().get(i), right.elements().get(i));
    }
    return found;
  }

  private static Equality ofEntries(Value left, Value right) {
    boolean differ =
        !left.entries().keySet().equals(right.entries().keySet())
            || left.entries().keySet().stream()
                .anyMatch(key -> of(left.get(key), right.get(key)) == DIFFERENT);
    return differ ? DIFFERENT : UNDECIDED;
  }

  private static boolean mayBecome(Value unknown, Value other) {
    Refinements certain = unknown.refinements();
    if (!other.isPresent()) {
      return !other.isNull() || !certain.notNull();
    }
    if (!mayBeSame(unknown.type(), other.type())) {
      return false;
    }
    if (other.hasElements() || other.hasEntries()) {
      return Lengths.most(other) >= certain.minLength()
          && Lengths.least(other) <= certain.maxLength();
    }
    if (other.type().equals(Type.STRING)) {
      return other.asString().startsWith(certain.prefix());
    }
    return !other.type().equals(Type.NUMBER)
        || (admits(certain.lower(), other, 1) && admits(certain.upper(), other, -1));
  }

  private static boolean admits(Refinements.@Nullable Bound bound, Value number, int side) {
    if (bound == null) {
      return true;
    }
    int order = side * Numbers.compare(number, Value.of(bound.number()));
    return order > 0 || (order == 0 && bound.inclusive());
  }

  private static boolean hasUndecidedType(Value value) {
    if (value.isWhollyKnown() || !value.isKnown()) {
      return !value.isKnown() && value.type().hasDynamic();
    }
    return Parts.of(value).stream().anyMatch(Equality::hasUndecidedType);
  }

  private static boolean mayBeSame(Type left, Type right) {
    if (left.isDynamic() || right.isDynamic()) {
      return true;
    }
    if (left instanceof Type.CollectionOf a && right instanceof Type.CollectionOf b) {
      return a.getClass().equals(b.getClass()) && mayBeSame(a.element(), b.element());
    }
    if (left instanceof Type.TupleOf a && right instanceof Type.TupleOf b) {
      return mayBeSame(a.elements(), b.elements());
    }
    if (left instanceof Type.ObjectOf a && right instanceof Type.ObjectOf b) {
      return a.attributes().keySet().equals(b.attributes().keySet())
          && mayBeSame(a.attributes().values(), b.attributes().values());
    }
    return left.equals(right);
  }

  private static boolean mayBeSame(Collection<Type> left, Collection<Type> right) {
    Iterator<Type> others = right.iterator();
    boolean possible = left.size() == right.size();
    for (Type type : left) {
      possible = possible && mayBeSame(type, others.next());
    }
    return possible;
  }
}
