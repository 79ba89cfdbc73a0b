package dev.tenon.sdk;

import java.io.Serializable;
import java.util.Optional;

/**
 * The plan of one object, as {@link Resource#plan} may inspect and adjust it.
 *
 * @param <T> the resource's record
 */
public interface Proposal<T extends Record> {
  /** The object as it is; empty if it is to be created. */
  Optional<T> prior();

  /** The object as planned so far; empty while anything that the user set is unknown. */
  Optional<T> planned();

  /** What the user wrote for one component. */
  <V> Setting<V> config(Component<T, V> component);

  /**
   * Plans a computed value, or a record or collection that holds some. What the user set wins, so
   * for an {@link OptionalComputed} this is a default.
   */
  <V> void set(Component<T, V> component, V value);

  /** Plans a computed value as known only after the apply, unless the user set it. */
  void setUnknown(Component<T, ?> component);

  /** Replaces the object if this component changes. */
  void requireReplace(Component<T, ?> component);

  /**
   * A component, named by a reference to its accessor, such as {@code Cluster::name}.
   *
   * @param <T> the record
   * @param <V> the component's declared type
   */
  @FunctionalInterface
  interface Component<T, V> extends Serializable {
    /** The component's value. */
    V of(T object);
  }
}
