package dev.tenon.sdk;

/**
 * What the user wrote for one component, at plan time.
 *
 * @param <V> the component's declared type
 */
public sealed interface Setting<V> {
  /**
   * It is set, and wholly known.
   *
   * @param <V> the component's declared type
   * @param value the value
   */
  record Known<V>(V value) implements Setting<V> {}

  /**
   * It is left out, or null.
   *
   * @param <V> the component's declared type
   */
  record Omitted<V>() implements Setting<V> {}

  /**
   * It, or a part of it, is known only after the apply.
   *
   * @param <V> the component's declared type
   */
  record Unknown<V>() implements Setting<V> {}
}
