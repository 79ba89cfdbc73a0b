package dev.tenon.client.typed;

import dev.tenon.client.Instance;

/**
 * An {@link Instance} with its record: one object, as it was when last seen. Immutable.
 *
 * @param <T> the record
 */
public final class TypedInstance<T> {
  private final Instance instance;
  private final Binding<T> binding;

  TypedInstance(Instance instance, Binding<T> binding) {
    this.instance = instance;
    this.binding = binding;
  }

  /** Its attributes, none of which is unknown. */
  public T value() {
    return binding.record(instance.value());
  }

  /**
   * Whether creating it failed part way, so that {@link TypedResource#planUpdate} will replace it.
   */
  public boolean isTainted() {
    return instance.isTainted();
  }

  /** What to keep between runs. Like a state file, it holds sensitive values in the clear. */
  public String toJson() {
    return instance.toJson();
  }

  Instance untyped() {
    return instance;
  }

  /** Its type and attributes, without the sensitive ones. */
  @Override
  public String toString() {
    return instance.toString();
  }
}
