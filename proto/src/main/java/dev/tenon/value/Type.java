package dev.tenon.value;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;

/** The type of a {@link Value}, or a constraint on one. {@code toString} gives the HCL spelling. */
// Only the constants make a PrimitiveType, so no other thread can be initialising that class.
@SuppressWarnings("ClassInitializationDeadlock")
public sealed interface Type permits PrimitiveType, Type.CollectionOf, Type.TupleOf, Type.ObjectOf {
  /** Unicode text. */
  Type STRING = new PrimitiveType("string");

  /** An exact number. */
  Type NUMBER = new PrimitiveType("number");

  /** True or false. */
  Type BOOL = new PrimitiveType("bool");

  /** Not decided: {@code any} in a constraint, and the type of a bare null or unknown. */
  Type DYNAMIC = new PrimitiveType("dynamic");

  /** A list of {@code element}. */
  static ListOf list(Type element) {
    return new ListOf(element);
  }

  /** A set of {@code element}. */
  static SetOf set(Type element) {
    return new SetOf(element);
  }

  /** A map from strings to {@code element}. */
  static MapOf map(Type element) {
    return new MapOf(element);
  }

  /** A tuple with one type for each position. */
  static TupleOf tuple(List<Type> elements) {
    return new TupleOf(elements);
  }

  /** An object with these attributes, none of them optional. */
  static ObjectOf object(Map<String, Type> attributes) {
    return object(attributes, Set.of());
  }

  /** An object constraint in which the {@code optional} attributes may be left out. */
  static ObjectOf object(Map<String, Type> attributes, Set<String> optional) {
    return new ObjectOf(SortedEntries.copyOf(attributes), optional);
  }

  /** Whether this is string, number or bool. */
  default boolean isPrimitive() {
    return this instanceof PrimitiveType && !isDynamic();
  }

  /** Whether this is {@link #DYNAMIC} itself. */
  default boolean isDynamic() {
    return DYNAMIC.equals(this);
  }

  /** Whether {@link #DYNAMIC} occurs at any depth. */
  default boolean hasDynamic() {
    if (this instanceof CollectionOf collection) {
      return collection.element().hasDynamic();
    }
    if (this instanceof TupleOf tuple) {
      return tuple.elements().stream().anyMatch(Type::hasDynamic);
    }
    if (this instanceof ObjectOf object) {
      return object.attributes().values().stream().anyMatch(Type::hasDynamic);
    }
    return isDynamic();
  }

  /** A short name for messages, such as "list of string" or "object". */
  default String friendlyName() {
    if (this instanceof CollectionOf collection) {
      String kind = this instanceof ListOf ? "list" : this instanceof SetOf ? "set" : "map";
      return kind + " of " + collection.element().friendlyName();
    }
    if (this instanceof PrimitiveType primitive) {
      return primitive.name();
    }
    return this instanceof TupleOf ? "tuple" : "object";
  }

  /** Any number of elements of one type. */
  sealed interface CollectionOf extends Type {
    /** The type of every element. */
    Type element();
  }

  /** Elements in order. */
  record ListOf(Type element) implements CollectionOf {
    @Override
    public String toString() {
      return "list(" + element + ")";
    }
  }

  /** Distinct elements, in no order. */
  record SetOf(Type element) implements CollectionOf {
    @Override
    public String toString() {
      return "set(" + element + ")";
    }
  }

  /** Elements under string keys. */
  record MapOf(Type element) implements CollectionOf {
    @Override
    public String toString() {
      return "map(" + element + ")";
    }
  }

  /** A fixed number of elements, each with its own type. */
  record TupleOf(List<Type> elements) implements Type {
    /** Copies the list. */
    public TupleOf {
      elements = List.copyOf(elements);
    }

    @Override
    public String toString() {
      return "tuple(" + elements + ")";
    }
  }

  /** Named attributes, each with its own type. Only a constraint has optional ones. */
  record ObjectOf(SortedMap<String, Type> attributes, Set<String> optional) implements Type {
    /** Copies the collections. */
    public ObjectOf {
      attributes = SortedEntries.copyOf(attributes);
      optional = Set.copyOf(optional);
    }

    @Override
    public String toString() {
      return attributes.keySet().stream()
          .map(this::spell)
          .collect(Collectors.joining(", ", "object({", "})"));
    }

    private String spell(String name) {
      Type type = attributes.get(name);
      return name + " = " + (optional.contains(name) ? "optional(" + type + ")" : type);
    }
  }
}
