package dev.tenon.client.internal.hcl;

import dev.tenon.client.internal.hcl.convert.Conversions;
import dev.tenon.value.Refinements;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A type as a variable declares it, with the defaults of its optional attributes. */
public final class TypeConstraint {
  public static final TypeConstraint ANY = of(Type.DYNAMIC);
  private static final Memo<Value> RECENT = new Memo<>();

  private final Type type;

  /** By attribute name, by a tuple's position, or under "" for a collection's elements. */
  private final Map<String, TypeConstraint> parts;

  private final Map<String, Value> defaults;
  private final boolean hasDefaults;

  TypeConstraint(Type type, Map<String, TypeConstraint> parts, Map<String, Value> defaults) {
    this.type = type;
    this.parts = Map.copyOf(parts);
    this.defaults = Map.copyOf(defaults);
    hasDefaults = !defaults.isEmpty() || parts.values().stream().anyMatch(part -> part.hasDefaults);
  }

  /** A constraint without defaults. */
  public static TypeConstraint of(Type type) {
    return new TypeConstraint(type, Map.of(), Map.of());
  }

  /** Reads a type, bare {@code list} and {@code map} included, or throws its diagnostics. */
  public static TypeConstraint parse(Expression expression) {
    return TypeExpressions.read(expression);
  }

  /** The constraint, in which objects may have optional attributes. */
  public Type type() {
    return type;
  }

  public boolean hasDefaults() {
    return hasDefaults;
  }

  /** The type of a null or an unknown that meets the constraint: nothing in it is optional. */
  public Type valueType() {
    return Conversions.withoutOptional(type);
  }

  /** Fills in the defaults, then converts. Throws {@code ValueException}. */
  public Value apply(Value value) {
    return RECENT.of(this, List.of(value), () -> Conversions.convert(withDefaults(value), type));
  }

  /** Fills in the defaults, and converts nothing. */
  public Value withDefaults(Value value) {
    if (!hasDefaults || !(value.hasEntries() || value.hasElements())) {
      return value;
    }
    return (value.hasEntries() ? entriesWithDefaults(value) : elementsWithDefaults(value))
        .mark(value.marks());
  }

  private Value entriesWithDefaults(Value value) {
    Map<String, Value> entries = new HashMap<>(value.entries());
    defaults.forEach((name, fallback) -> entries.merge(name, fallback, TypeConstraint::orDefault));
    entries.replaceAll((name, entry) -> part(name).withDefaults(entry));
    return Value.object(entries);
  }

  private static Value orDefault(Value given, Value fallback) {
    if (given.isNull()) {
      return fallback.mark(given.marks());
    }
    if (given.isKnown() || fallback.isNull()) {
      return given;
    }
    // If it turns out null it gets the default, so of its refinements only this one is sure.
    Refinements sure = given.refinements().notNull() ? given.refinements() : Refinements.NOT_NULL;
    return ExpressionEvaluation.derived(Value.unknown(given.type(), sure), given);
  }

  private Value elementsWithDefaults(Value value) {
    List<Value> elements = new ArrayList<>();
    for (Value element : value.elements()) {
      elements.add(part(Integer.toString(elements.size())).withDefaults(element));
    }
    if (elements.isEmpty()) {
      return value;
    }
    Type first = elements.get(0).type();
    // As a tuple, a set with unknown members would claim a length that it may not have.
    return value.isSet() && elements.stream().allMatch(element -> element.type().equals(first))
        ? Value.set(first, elements)
        : Value.tuple(elements);
  }

  private TypeConstraint part(String name) {
    return parts.getOrDefault(type instanceof Type.CollectionOf ? "" : name, ANY);
  }
}
