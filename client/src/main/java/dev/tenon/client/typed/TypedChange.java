package dev.tenon.client.typed;

import dev.tenon.client.Change;
import java.util.Optional;

/**
 * A {@link Change} with the record of its object. It can be applied once.
 *
 * @param <T> the record
 */
public final class TypedChange<T> {
  private final Change change;
  private final Binding<T> binding;

  TypedChange(Change change, Binding<T> binding) {
    this.change = change;
    this.binding = binding;
  }

  /** What applying will do. */
  public Change.Action action() {
    return change.action();
  }

  /**
   * The object as it will be. Its attributes, also the unknown ones, can be arguments of another
   * plan, which is then applied after this one.
   */
  public T planned() {
    return binding.record(change.planned(), change.reference());
  }

  /** The change as {@code tenon plan} shows it, without colour or sensitive values. */
  public String render() {
    return change.render();
  }

  /**
   * Makes the change, as {@link Change#apply} does. If this throws, {@link #current} has what
   * exists.
   */
  public TypedInstance<T> apply() {
    return new TypedInstance<>(change.apply(), binding);
  }

  /** The object as it was last known, which after a failed apply is yours to keep or destroy. */
  public Optional<TypedInstance<T>> current() {
    return change.current().map(instance -> new TypedInstance<>(instance, binding));
  }
}
