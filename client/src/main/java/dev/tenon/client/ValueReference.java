package dev.tenon.client;

import dev.tenon.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * An argument that may be unknown while it is planned, such as the id of an object that another
 * {@link Change} will create. It is resolved for the plan, and again for the apply.
 *
 * @see Change#reference()
 */
@FunctionalInterface
public interface ValueReference {
  /**
   * The value as far as it is known now.
   *
   * @return a value that may have unknown parts
   */
  Value resolve();

  /**
   * Stands for any argument.
   *
   * @param argument what {@link Plugin} takes as one; it is copied, but for the references in it
   * @return the argument with each of its references resolved
   * @throws dev.tenon.value.ValueException if it cannot be an argument
   */
  static ValueReference of(@Nullable Object argument) {
    return JavaValues.reference(argument);
  }

  /**
   * A part of an object or map.
   *
   * @param name its attribute or key
   * @return the part, which is unknown while the whole is
   */
  default ValueReference at(String name) {
    return () -> ValueParts.named(resolve(), name);
  }

  /**
   * An element of a list or tuple, or of a set whose order cannot change.
   *
   * @param index from 0
   * @return the element, which is unknown while the whole is
   */
  default ValueReference at(int index) {
    return () -> ValueParts.numbered(resolve(), index);
  }
}
