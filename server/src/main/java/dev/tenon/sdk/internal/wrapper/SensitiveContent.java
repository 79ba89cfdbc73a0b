package dev.tenon.sdk.internal.wrapper;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The content of a {@code Sensitive}, which when withheld knows what to call itself. */
public abstract class SensitiveContent<T> {
  private final @Nullable T value;
  private final Object name;

  protected SensitiveContent(@Nullable T value, Object name) {
    this.value = value;
    this.name = name;
  }

  public final boolean isWithheld() {
    return value == null;
  }

  public final T reveal() {
    if (value == null) {
      throw new IllegalStateException(
          name
              + " is withheld: an argument that may go unstored reaches only the planned record, and not even that if it is ignored and its value is gone");
    }
    return value;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof SensitiveContent<?> that && Objects.deepEquals(value, that.value);
  }

  @Override
  public final int hashCode() {
    return Arrays.deepHashCode(new Object[] {value});
  }

  @Override
  public final String toString() {
    return "(sensitive)";
  }
}
