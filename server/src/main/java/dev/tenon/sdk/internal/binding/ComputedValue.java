package dev.tenon.sdk.internal.binding;

import dev.tenon.sdk.Computed;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@link Computed}, which without a value knows what to call itself. */
public final class ComputedValue<T> implements Computed<T> {
  private final @Nullable T value;
  private final Object name;

  private ComputedValue(@Nullable T value, Object name) {
    this.value = value;
    this.name = name;
  }

  public static <T> Computed<T> of(T value) {
    return new ComputedValue<>(Objects.requireNonNull(value, "Computed.of(null)"), "");
  }

  public static <T> Computed<T> missing(Object name) {
    return new ComputedValue<>(null, name);
  }

  @Override
  public boolean isKnown() {
    return value != null;
  }

  @Override
  public T get() {
    if (value == null) {
      throw new IllegalStateException(name + " is not known yet, or was not stored");
    }
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ComputedValue<?> that && Objects.equals(value, that.value);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(value);
  }

  @Override
  public String toString() {
    return value == null ? "(unknown)" : value.toString();
  }
}
