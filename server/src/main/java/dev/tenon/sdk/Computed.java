package dev.tenon.sdk;

import java.util.Objects;

/**
 * A value that the provider sets and users cannot. It is unknown until the object is created, and
 * then kept. Plans promise that it will not be null; declare {@code Computed<Optional<T>>} for one
 * that may be.
 *
 * @param <T> the value's type
 */
public interface Computed<T> {
  /** A value for a result. */
  static <T> Computed<T> of(T value) {
    return new GivenComputed<>(Objects.requireNonNull(value, "Computed.of(null)"));
  }

  /** In a result: whatever the plan or the state already has. */
  static <T> Computed<T> unchanged() {
    return new GivenComputed<>(null);
  }

  /**
   * What {@code planned} holds before a create, for tests of a handler. In a result it is the same
   * as {@link #unchanged}.
   */
  static <T> Computed<T> unknown() {
    return GivenComputed.sharedUnknown();
  }

  /** Whether {@link #get} has a value to give. */
  boolean isKnown();

  /**
   * The value.
   *
   * @throws IllegalStateException naming the attribute, if it is unknown or was not stored
   */
  T get();
}
