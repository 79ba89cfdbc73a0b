package dev.tenon.client.internal.hcl;

import com.google.common.collect.MapMaker;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what each place in the source last made of a large value. Without it, {@code
 * keys(m)[count.index]} would cost each of n instances n steps. Each command runs on a thread of
 * its own, and what it remembers ends with that thread. A result must not refer to its place.
 */
final class Memo<T> {
  private static final int LEAST_WEIGHT = 64;

  /** What is written around large values, as in {@code flatten([a, b])}, is narrow and shallow. */
  private static final int WIDEST_WRAPPER = 16;

  private static final int DEEPEST_WRAPPER = 2;

  private record Entry<T>(List<Value> inputs, T result) {}

  /** By the identity of a place, and for no longer than that lives. */
  @SuppressWarnings("ThreadLocalUsage") // Each memo is a constant.
  private final ThreadLocal<Map<Object, Entry<T>>> entries =
      ThreadLocal.withInitial(() -> new MapMaker().weakKeys().concurrencyLevel(1).makeMap());

  static boolean isLarge(Value value) {
    return value.weight() >= LEAST_WEIGHT;
  }

  /**
   * Whether nothing could tell them apart. It may say no where the answer would take as long as the
   * work. {@code equals} would not do, since it passes over marks and a number's precision.
   */
  static boolean isSame(Value one, Value other) {
    return isSame(one, other, DEEPEST_WRAPPER);
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isSame(Value one, Value other, int wrappers) {
    if (one == other) {
      return true;
    }
    if (!one.isPresent() || !other.isPresent() || !one.marks().equals(other.marks())) {
      return false;
    }
    if (!one.hasElements() && !one.hasEntries()) {
      return !one.type().equals(Type.NUMBER) && one.equals(other);
    }
    if (!isSameKind(one, other)) {
      return false;
    }
    // A value that is marked anew shares its parts with the old one.
    if (one.hasElements() ? one.elements() == other.elements() : one.entries() == other.entries()) {
      return true;
    }
    return (!isLarge(one) || (wrappers > 0 && Parts.of(one).size() <= WIDEST_WRAPPER))
        && areSame(Parts.of(one), Parts.of(other), wrappers - 1)
        && (one.hasElements() || one.entries().keySet().equals(other.entries().keySet()));
  }

  private static boolean isSameKind(Value one, Value other) {
    return one.isTuple() == other.isTuple()
        && one.isObject() == other.isObject()
        && (one.isTuple() || one.isObject() || one.type().equals(other.type()));
  }

  private static boolean areSame(Collection<Value> some, Collection<Value> others, int wrappers) {
    boolean same = some.size() == others.size();
    Iterator<Value> rest = others.iterator();
    for (Iterator<Value> ones = some.iterator(); same && ones.hasNext(); ) {
      same = isSame(ones.next(), rest.next(), wrappers);
    }
    return same;
  }

  /** For work that depends on the inputs alone. */
  T of(Object place, List<Value> inputs, Supplier<T> work) {
    if (!anyIsLarge(inputs)) {
      return work.get();
    }
    T result = recall(place, inputs);
    if (result == null) {
      result = work.get();
      remember(place, inputs, result);
    }
    return result;
  }

  private static boolean anyIsLarge(List<Value> inputs) {
    for (Value input : inputs) {
      if (isLarge(input)) {
        return true;
      }
    }
    return false;
  }

  @Nullable T recall(Object place, List<Value> inputs) {
    Entry<T> entry = entries.get().get(place);
    if (entry == null || !areSame(entry.inputs(), inputs, DEEPEST_WRAPPER)) {
      return null;
    }
    // A long text that was read again is compared in full, which should happen only once.
    remember(place, inputs, entry.result());
    return entry.result();
  }

  void remember(Object place, List<Value> inputs, T result) {
    entries.get().put(place, new Entry<>(inputs, result));
  }
}
