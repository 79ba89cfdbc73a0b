package dev.tenon.client.typed;

import dev.tenon.client.ValueReference;
import dev.tenon.value.Mark;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * An argument that is secret, or comes from another object. Every {@link Attribute} is one.
 *
 * @param <T> the argument's type in Java
 */
public sealed interface Input<T> extends ValueReference permits Attribute, GivenInput {
  /** A plain value, to stand beside attributes in a list or map. */
  static <T> Input<T> of(T value) {
    return new GivenInput<>(ValueReference.of(value));
  }

  /** A value to hide in plans, errors and logs, although the schema does not call it sensitive. */
  static <T> Input<T> sensitive(T value) {
    ValueReference given = ValueReference.of(value);
    return new GivenInput<>(() -> given.resolve().mark(Mark.SENSITIVE));
  }

  /** A list or set of inputs. */
  static <T> Input<List<T>> list(Collection<? extends Input<T>> elements) {
    return new GivenInput<>(ValueReference.of(elements));
  }

  /** A map of inputs. */
  static <T> Input<Map<String, T>> map(Map<String, ? extends Input<T>> entries) {
    return new GivenInput<>(ValueReference.of(entries));
  }
}
