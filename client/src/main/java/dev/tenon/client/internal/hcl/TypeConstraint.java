package dev.tenon.client.internal.hcl;

import dev.tenon.value.Type;
import dev.tenon.value.Value;

/** A type as a variable declares it, with the defaults of its optional attributes. */
@SuppressWarnings("DoNotCallSuggester")
public final class TypeConstraint {
  public static final TypeConstraint ANY = of(Type.DYNAMIC);

  private final Type type;

  private TypeConstraint(Type type) {
    this.type = type;
  }

  /** A constraint without defaults. */
  public static TypeConstraint of(Type type) {
    return new TypeConstraint(type);
  }

  /** Reads a type, bare {@code list} and {@code map} included, or throws its diagnostics. */
  public static TypeConstraint parse(Expression expression) {
    throw new UnsupportedOperationException();
  }

  /** The constraint, in which objects may have optional attributes. */
  public Type type() {
    return type;
  }

  /** The type of a null or an unknown that meets the constraint: nothing in it is optional. */
  public Type valueType() {
    throw new UnsupportedOperationException();
  }

  /** Fills in the defaults, then converts. Throws {@code ValueException}. */
  public Value apply(Value value) {
    throw new UnsupportedOperationException();
  }
}
