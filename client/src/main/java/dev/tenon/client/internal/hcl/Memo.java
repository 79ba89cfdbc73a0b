package dev.tenon.client.internal.hcl;

import dev.tenon.value.Value;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Remembers recent splats of long sequences. Without it, {@code element(a.b[*].id, count.index)}
 * would cost each of n instances n steps.
 */
final class SplatMemo {
  private static final int SHORTEST = 64;
  private static final AtomicReferenceArray<@Nullable WeakReference<Entry>> SLOTS =
      new AtomicReferenceArray<>(256);

  private record Entry(Expression.Splat splat, Value source, Value result) {}

  private SplatMemo() {}

  @SuppressWarnings("ReferenceEquality") // Comparing the values would cost as much as the splat.
  static @Nullable Value recall(Expression.Splat splat, Value source) {
    WeakReference<Entry> slot = SLOTS.get(slotOf(splat));
    Entry entry = slot == null ? null : slot.get();
    return entry != null && entry.splat() == splat && entry.source() == source
        ? entry.result()
        : null;
  }

  static void remember(Expression.Splat splat, Value source, Value result) {
    if (source.elements().size() >= SHORTEST && dependsOnSourceAlone(splat, source, result)) {
      SLOTS.set(slotOf(splat), new WeakReference<>(new Entry(splat, source, result)));
    }
  }

  /** It must use no scope, and take no step into an unknown, which {@code try} has to hear of. */
  private static boolean dependsOnSourceAlone(Expression.Splat splat, Value source, Value result) {
    return splat.each().stream().allMatch(Expression.GetAttribute.class::isInstance)
        && (result.isWhollyKnown()
            || (splat.each().size() == 1 && source.elements().stream().allMatch(Value::isKnown)));
  }

  private static int slotOf(Expression.Splat splat) {
    return Math.floorMod(System.identityHashCode(splat), SLOTS.length());
  }
}
