package dev.tenon.sdk.internal.binding;

import dev.tenon.sdk.OptionalComputed;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An {@link OptionalComputed}. Who chose the value takes no part in equality. */
public final class OptionalComputedValue<T> implements OptionalComputed<T> {
  private final Optional<T> value;
  private final boolean known;
  private final boolean configured;

  private OptionalComputedValue(Optional<T> value, boolean known, boolean configured) {
    this.value = value;
    this.known = known;
    this.configured = configured;
  }

  public static <T> OptionalComputed<T> known(Optional<T> value, boolean configured) {
    return new OptionalComputedValue<>(value, true, configured);
  }

  public static <T> OptionalComputed<T> unknown() {
    return new OptionalComputedValue<>(Optional.empty(), false, false);
  }

  static boolean isUnknown(OptionalComputed<?> given) {
    return given instanceof OptionalComputedValue<?> own && !own.known;
  }

  @Override
  public Optional<T> configured() {
    return configured ? value : Optional.empty();
  }

  @Override
  public Optional<T> value() {
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof OptionalComputedValue<?> that
        && known == that.known
        && value.equals(that.value);
  }

  @Override
  public int hashCode() {
    return value.hashCode();
  }

  @Override
  public String toString() {
    return known ? value.map(Object::toString).orElse("null") : "(unknown)";
  }
}
