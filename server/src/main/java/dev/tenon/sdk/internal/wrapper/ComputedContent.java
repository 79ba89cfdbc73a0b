package dev.tenon.sdk.internal.wrapper;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The content of a {@code Computed}, which without a value knows what to call itself. */
public abstract class ComputedContent<T> {
  private final @Nullable T value;
  private final Object name;

  protected ComputedContent(@Nullable T value, Object name) {
    this.value = value;
    this.name = name;
  }

  public final boolean isKnown() {
    return value != null;
  }

  public final T get() {
    if (value == null) {
      throw new IllegalStateException(name + " is not known yet, or was not stored");
    }
    return value;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof ComputedContent<?> that && Objects.deepEquals(value, that.value);
  }

  @Override
  public final int hashCode() {
    return Arrays.deepHashCode(new Object[] {value});
  }

  @Override
  public final String toString() {
    return value == null ? "(unknown)" : value.toString();
  }
}
