package dev.tenon.sdk;

import dev.tenon.sdk.internal.wrapper.ComputedContent;
import org.jspecify.annotations.Nullable;

/** A {@link Computed} that an author makes. */
final class GivenComputed<T> extends ComputedContent<T> implements Computed<T> {
  private static final Computed<?> UNKNOWN = new GivenComputed<>(null);

  GivenComputed(@Nullable T value) {
    super(value, "This value");
  }

  /** Always the same object, by which a proposal tells it from an unchanged value. */
  @SuppressWarnings("unchecked") // It holds no value.
  static <T> Computed<T> sharedUnknown() {
    return (Computed<T>) UNKNOWN;
  }
}
