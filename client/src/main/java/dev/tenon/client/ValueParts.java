package dev.tenon.client;

import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.List;

/** The parts of the values that a program is given. Each is as secret as its whole. */
final class ValueParts {
  private ValueParts() {}

  /** The accessors of a value leave its marks behind, so each part gets its own. */
  static Value guarded(Value value) {
    return value.containsMarks()
        ? Parts.map(value, (step, part) -> guarded(part.mark(value.marks())))
        : value;
  }

  /**
   * Undoes {@link #guarded} for a value that comes back, so that {@code nonsensitive} works on it.
   */
  static Value unguarded(Value value) {
    return value.containsMarks()
        ? Parts.map(value, (step, part) -> Marks.remove(unguarded(part), value.marks()::contains))
        : value;
  }

  static Value named(Value whole, String name) {
    if (!whole.isKnown()) {
      return Value.unknown(Type.DYNAMIC).mark(whole.marks());
    }
    Value part = whole.entries().get(name);
    if (part == null) {
      throw new ValueException(
          Marks.isSecret(whole)
              ? "it refers to a part that a sensitive value does not have"
              : "it refers to " + Quoting.quote(name) + ", and there is none");
    }
    return part.mark(whole.marks());
  }

  static Value numbered(Value whole, int index) {
    if (!whole.isKnown()) {
      return Value.unknown(Type.DYNAMIC).mark(whole.marks());
    }
    List<Value> elements = whole.elements();
    if (whole.isSet() && elements.size() > 1 && !whole.isWhollyKnown()) {
      throw new ValueException(
          "it refers into a set, whose members cannot be told apart until they are known");
    }
    if (index < 0 || index >= elements.size()) {
      throw new ValueException("it refers to element " + index + ", and there is none");
    }
    return elements.get(index).mark(whole.marks());
  }
}
