package dev.tenon.sdk.internal.wrapper;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The content of an {@code OptionalComputed}. Who chose the value takes no part in equality. */
public abstract class OptionalComputedContent<T> {
  private final Optional<T> value;
  private final boolean known;
  private final boolean configured;

  protected OptionalComputedContent(Optional<T> value, boolean known, boolean configured) {
    this.value = value;
    this.known = known;
    this.configured = configured;
  }

  public final Optional<T> configured() {
    return configured ? value : Optional.empty();
  }

  public final Optional<T> value() {
    return value;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof OptionalComputedContent<?> that
        && known == that.known
        && Objects.deepEquals(value.orElse(null), that.value.orElse(null));
  }

  @Override
  public final int hashCode() {
    return Arrays.deepHashCode(value.stream().toArray());
  }

  @Override
  public final String toString() {
    return known ? value.map(Object::toString).orElse("null") : "(unknown)";
  }
}
