package dev.tenon.client.internal.hcl;

import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what each place in the source last made of a large value. Without it, {@code
 * keys(m)[count.index]} would cost each of n instances n steps. Entries are weak, so it holds no
 * memory and no secret for longer than until the next collection.
 */
final class Memo<T> {
  private static final int LEAST_WEIGHT = 64;

  private record Entry<T>(Object place, List<Value> inputs, T result) {}

  private final AtomicReferenceArray<@Nullable WeakReference<Entry<T>>> slots =
      new AtomicReferenceArray<>(1024);

  static boolean isLarge(Value value) {
    return value.weight() >= LEAST_WEIGHT;
  }

  /**
   * Whether nothing could tell them apart. It may say no where the answer would take as long as the
   * work. {@code equals} would not do, since it passes over marks and a number's precision.
   */
  @SuppressWarnings("ReferenceEquality")
  static boolean isSame(Value one, Value other) {
    if (one == other) {
      return true;
    }
    if (!one.isPresent() || !other.isPresent() || !one.marks().equals(other.marks())) {
      return false;
    }
    if (one.depth() == 0 && !one.hasElements() && !one.hasEntries()) {
      return !one.type().equals(Type.NUMBER) && one.equals(other);
    }
    if (isLarge(one) || !one.equals(other)) {
      return false;
    }
    return one.hasElements()
        ? areSame(one.elements(), other.elements())
        : areSame(List.copyOf(one.entries().values()), List.copyOf(other.entries().values()));
  }

  private static boolean areSame(List<Value> some, List<Value> others) {
    boolean same = some.size() == others.size();
    for (int i = 0; same && i < some.size(); i++) {
      same = isSame(some.get(i), others.get(i));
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

  @SuppressWarnings("ReferenceEquality")
  @Nullable T recall(Object place, List<Value> inputs) {
    WeakReference<Entry<T>> slot = slots.get(slotOf(place));
    Entry<T> entry = slot == null ? null : slot.get();
    return entry != null && entry.place() == place && areSame(entry.inputs(), inputs)
        ? entry.result()
        : null;
  }

  void remember(Object place, List<Value> inputs, T result) {
    slots.set(slotOf(place), new WeakReference<>(new Entry<>(place, inputs, result)));
  }

  private int slotOf(Object place) {
    return Math.floorMod(System.identityHashCode(place), slots.length());
  }
}
