package dev.tenon.sdk.internal.binding;

import dev.tenon.sdk.Sensitive;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@link Sensitive}, which when withheld knows what to call itself. */
public final class SensitiveValue<T> implements Sensitive<T> {
  private final @Nullable T value;
  private final Object name;

  private SensitiveValue(@Nullable T value, Object name) {
    this.value = value;
    this.name = name;
  }

  public static <T> Sensitive<T> of(T value) {
    return new SensitiveValue<>(Objects.requireNonNull(value, "Sensitive.of(null)"), "");
  }

  public static <T> Sensitive<T> withheld(Object name) {
    return new SensitiveValue<>(null, name);
  }

  static boolean isWithheld(Sensitive<?> given) {
    return given instanceof SensitiveValue<?> own && own.value == null;
  }

  @Override
  public T reveal() {
    if (value == null) {
      throw new IllegalStateException(
          name + " is withheld: an argument that may go unstored reaches only the planned record");
    }
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SensitiveValue<?> that && Objects.equals(value, that.value);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(value);
  }

  @Override
  public String toString() {
    return "(sensitive)";
  }
}
