package dev.tenon.sdk;

import java.util.Optional;

/**
 * A value that users may set, and the service decides otherwise. Leaving it out, or writing {@code
 * null}, keeps what the service has; {@code ""}, {@code 0}, {@code false} and empty collections are
 * values like any other.
 *
 * @param <T> the value's type
 */
public interface OptionalComputed<T> {
  /** A value for a result. */
  static <T> OptionalComputed<T> of(T value) {
    return from(Optional.of(value));
  }

  /** A value for a result; empty if the service has none. */
  static <T> OptionalComputed<T> from(Optional<T> value) {
    return new GivenOptionalComputed<>(value, true, false);
  }

  /** A value that the user wrote, as {@code planned} holds it, for tests of a handler. */
  static <T> OptionalComputed<T> ofConfigured(T value) {
    return new GivenOptionalComputed<>(Optional.of(value), true, true);
  }

  /** In a result: whatever the plan or the state already has. */
  static <T> OptionalComputed<T> unchanged() {
    return new GivenOptionalComputed<>(Optional.empty(), false, false);
  }

  /** What the user wrote, which is what to send to the service. Always empty in {@code prior}. */
  Optional<T> configured();

  /** What the user wrote or else what the object has; empty if that is null or not yet known. */
  Optional<T> value();
}
