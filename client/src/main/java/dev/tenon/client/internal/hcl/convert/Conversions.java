package dev.tenon.client.internal.hcl.convert;

import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Path;
import dev.tenon.value.Refinements;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Converts a value to a type constraint, as the language does wherever it expects a type. */
public final class Conversions {
  private Conversions() {}

  /**
   * The value as the wanted type, with each {@code any} decided and each omitted optional attribute
   * null. Marks stay on their parts, except that those inside a set move onto the set.
   *
   * @throws ValueException with the path of the part that does not fit
   */
  public static Value convert(Value value, Type wanted) {
    if (wanted.isDynamic()) {
      return value;
    }
    if (!value.marks().isEmpty()) {
      return convertMarked(value, wanted);
    }
    if (!value.isPresent()) {
      return convertAbsent(value, wanted);
    }
    if (!value.hasElements() && !value.hasEntries()) {
      return Primitives.convert(value, wanted);
    }
    if (wanted instanceof Type.CollectionOf collection) {
      return toCollection(value, collection);
    }
    if (wanted instanceof Type.ObjectOf object && value.hasEntries()) {
      return toObject(value, object);
    }
    if (wanted instanceof Type.TupleOf tuple && value.isTuple()) {
      return toTuple(value, tuple);
    }
    throw mismatch(value.type(), wanted);
  }

  /** Whether some value of one type converts to the other. */
  public static boolean canConvert(Type given, Type wanted) {
    return Convertibility.exists(given, wanted);
  }

  /** The constraint as the type of a value: with every optional attribute a plain one. */
  public static Type withoutOptional(Type constraint) {
    return Convertibility.resolve(Type.DYNAMIC, constraint);
  }

  /** The keys inside a marked value are as secret as the rest, so an error stops at its edge. */
  private static Value convertMarked(Value value, Type wanted) {
    try {
      return convert(value.unmarked(), wanted).mark(value.marks());
    } catch (ValueException unsuitable) {
      throw unsuitable.path().isRoot()
          ? unsuitable
          : new ValueException("a part of this hidden value does not suit " + wanted);
    }
  }

  private static Value convertAbsent(Value value, Type wanted) {
    Type given = value.type();
    if (given.equals(wanted)) {
      return value;
    }
    if (!Convertibility.exists(given, wanted)) {
      throw mismatch(given, wanted);
    }
    Type type = Convertibility.resolve(given, wanted);
    if (value.isNull()) {
      return Value.nullOf(type);
    }
    Value unknown = Value.unknown(type, refinementsAs(value, type));
    Value.Cause cause = value.cause();
    return cause == null ? unknown : unknown.withCause(cause);
  }

  private static Refinements refinementsAs(Value unknown, Type type) {
    Refinements known = unknown.refinements();
    if (unknown.type().equals(type)) {
      return known;
    }
    Refinements kept = Refinements.NONE.withNotNull(known.notNull());
    if (!(type instanceof Type.CollectionOf)) {
      return kept;
    }
    int least = Lengths.least(unknown);
    // Elements may turn out to be duplicates.
    return kept.withLength(
        type instanceof Type.SetOf ? Math.min(least, 1) : least, Lengths.most(unknown));
  }

  private static Value toCollection(Value value, Type.CollectionOf wanted) {
    if (value.hasEntries() != (wanted instanceof Type.MapOf)) {
      throw mismatch(value.type(), wanted);
    }
    Collection<Value> parts = Parts.of(value);
    Type element = wanted.element();
    if (value.isTuple() || value.isObject()) {
      if (element.isDynamic() && !parts.isEmpty()) {
        element = Convertibility.commonElement(typesOf(parts), wanted);
      }
      if (element == null) {
        throw mixedElements(wanted);
      }
    } else if (value.type().equals(wanted)
        || (element.isDynamic() && value.type().getClass().equals(wanted.getClass()))) {
      return value.isSet() ? Marks.hoistOutOfSets(value) : value;
    } else if (parts.isEmpty() || (wanted instanceof Type.ListOf && !Lengths.isExact(value))) {
      return withoutElements(value, wanted);
    }
    List<Value> converted = convertParts(value, element);
    if (!element.hasDynamic() || converted.isEmpty()) {
      return build(value, wanted, withoutOptional(element), converted);
    }
    Type common = Unification.unify(typesOf(converted));
    if (common == null) {
      throw mixedElements(wanted);
    }
    return buildAlike(value, wanted, common, converted);
  }

  /** An empty collection, or the list of a set whose members may turn out fewer. */
  private static Value withoutElements(Value value, Type.CollectionOf wanted) {
    if (!Convertibility.exists(value.type(), wanted)) {
      throw mismatch(value.type(), wanted);
    }
    Type.CollectionOf type = (Type.CollectionOf) Convertibility.resolve(value.type(), wanted);
    if (Lengths.most(value) == 0) {
      return build(value, wanted, type.element(), List.of());
    }
    Refinements bounds = Refinements.NOT_NULL.withLength(Lengths.least(value), Lengths.most(value));
    return Unknowns.causedBy(Value.unknown(type, bounds), List.of(value)).mark(Marks.all(value));
  }

  private static List<Value> convertParts(Value value, Type element) {
    List<Value> converted = new ArrayList<>();
    if (value.hasEntries()) {
      value
          .entries()
          .forEach((key, part) -> converted.add(convertAt(new Path.Key(key), part, element)));
    } else {
      for (Value part : value.elements()) {
        converted.add(convertAt(new Path.Index(converted.size()), part, element));
      }
    }
    return converted;
  }

  /** Gives the parts one type. A bare null or unknown takes that of the others. */
  private static Value buildAlike(
      Value original, Type.CollectionOf kind, Type common, List<Value> parts) {
    parts.replaceAll(part -> convert(part, common));
    List<Type> types = typesOf(parts).stream().filter(t -> !t.isDynamic()).distinct().toList();
    if (types.size() > 1) {
      throw mixedElements(kind);
    }
    Type element = types.isEmpty() ? Type.DYNAMIC : types.get(0);
    parts.replaceAll(part -> part.isPresent() ? part : convert(part, element));
    return build(original, kind, element, parts);
  }

  private static Value build(
      Value original, Type.CollectionOf kind, Type element, List<Value> parts) {
    if (kind instanceof Type.ListOf) {
      return Value.list(element, parts);
    }
    if (kind instanceof Type.SetOf) {
      return Marks.hoistOutOfSets(Value.set(element, parts));
    }
    Map<String, Value> entries = new LinkedHashMap<>();
    Iterator<Value> part = parts.iterator();
    original.entries().keySet().forEach(key -> entries.put(key, part.next()));
    return Value.map(element, entries);
  }

  private static Value toObject(Value value, Type.ObjectOf wanted) {
    Map<String, Value> attributes = new LinkedHashMap<>();
    List<String> missing = new ArrayList<>();
    boolean unchanged = value.isObject() && value.entries().size() == wanted.attributes().size();
    for (Map.Entry<String, Type> attribute : wanted.attributes().entrySet()) {
      String name = attribute.getKey();
      Value given = value.entries().get(name);
      if (given == null && !wanted.optional().contains(name)) {
        missing.add(Quoting.quote(name));
      }
      Value converted =
          given == null
              ? Value.nullOf(withoutOptional(attribute.getValue()))
              : convertAt(new Path.Attribute(name), given, attribute.getValue());
      unchanged &= isSame(converted, given == null ? value : given);
      attributes.put(name, converted);
    }
    if (!missing.isEmpty()) {
      String names = String.join(", ", missing);
      throw new ValueException(
          missing.size() == 1
              ? "attribute " + names + " is required"
              : "attributes " + names + " are required");
    }
    return unchanged ? value : Value.object(attributes);
  }

  @SuppressWarnings("ReferenceEquality") // Only a shortcut, and equals would walk both values.
  private static boolean isSame(Value left, Value right) {
    return left == right;
  }

  private static Value toTuple(Value value, Type.TupleOf wanted) {
    List<Value> given = value.elements();
    if (given.size() != wanted.elements().size()) {
      throw new ValueException(
          "a tuple of length " + wanted.elements().size() + " is required, not " + given.size());
    }
    List<Value> converted = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      converted.add(convertAt(new Path.Index(i), given.get(i), wanted.elements().get(i)));
    }
    return Value.tuple(converted);
  }

  private static Value convertAt(Path.Step step, Value part, Type wanted) {
    try {
      return convert(part, wanted);
    } catch (ValueException unsuitable) {
      throw new ValueException(
          Path.ROOT.then(step).then(unsuitable.path()), String.valueOf(unsuitable.getMessage()));
    }
  }

  private static List<Type> typesOf(Collection<Value> values) {
    return values.stream().map(Value::type).toList();
  }

  private static ValueException mixedElements(Type.CollectionOf wanted) {
    String kind =
        wanted instanceof Type.ListOf ? "list" : wanted instanceof Type.SetOf ? "set" : "map";
    return new ValueException("all " + kind + " elements must have the same type");
  }

  static ValueException mismatch(Type given, Type wanted) {
    boolean alike = given.friendlyName().equals(wanted.friendlyName());
    return new ValueException(
        alike
            ? wanted + " required, but have " + given
            : wanted.friendlyName().replace("dynamic", "any single type")
                + " required, but have "
                + given.friendlyName());
  }
}
