package dev.tenon.client.internal.hcl.convert;

import dev.tenon.value.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What types alone tell of a conversion, which is all there is to go by for a null or unknown. */
final class Convertibility {
  private Convertibility() {}

  static boolean exists(Type given, Type wanted) {
    if (given.isDynamic() || wanted.isDynamic() || given.equals(wanted)) {
      return true;
    }
    if (given.isPrimitive() && wanted.isPrimitive()) {
      return given.equals(Type.STRING) || wanted.equals(Type.STRING);
    }
    if (wanted instanceof Type.CollectionOf collection) {
      return fillsCollection(given, collection);
    }
    if (wanted instanceof Type.ObjectOf object) {
      return object.attributes().entrySet().stream()
              .allMatch(attribute -> fillsAttribute(given, attribute, object))
          && isKeyed(given);
    }
    if (wanted instanceof Type.TupleOf to && given instanceof Type.TupleOf from) {
      boolean fits = from.elements().size() == to.elements().size();
      for (int i = 0; fits && i < to.elements().size(); i++) {
        fits = exists(from.elements().get(i), to.elements().get(i));
      }
      return fits;
    }
    return false;
  }

  private static boolean fillsCollection(Type given, Type.CollectionOf wanted) {
    if (given.isPrimitive() || isKeyed(given) != (wanted instanceof Type.MapOf)) {
      return false;
    }
    Collection<Type> parts = partsOf(given);
    if (wanted.element().isDynamic() && !parts.isEmpty()) {
      return commonElement(List.copyOf(parts), wanted) != null;
    }
    return parts.stream().allMatch(part -> exists(part, wanted.element()));
  }

  private static boolean fillsAttribute(
      Type given, Map.Entry<String, Type> attribute, Type.ObjectOf wanted) {
    boolean optional = wanted.optional().contains(attribute.getKey());
    Type source = attributeOf(given, attribute.getKey());
    if (source == null) {
      return optional;
    }
    // A map may well lack the key, and then its element type does not matter.
    return exists(source, attribute.getValue()) || (optional && given instanceof Type.MapOf);
  }

  /** What {@code any} means for a collection of these parts, or null if they are too unlike. */
  static @Nullable Type commonElement(List<Type> parts, Type.CollectionOf wanted) {
    Type common = Unification.unify(parts);
    boolean undecided =
        common != null && common.isDynamic() && !parts.stream().allMatch(Type::isDynamic);
    return undecided && !(wanted instanceof Type.MapOf) ? null : common;
  }

  /** The type of the result: nothing optional, and each {@code any} as the given type has it. */
  static Type resolve(Type given, Type wanted) {
    if (wanted.isDynamic()) {
      return given;
    }
    if (wanted instanceof Type.CollectionOf collection) {
      Type common = wanted.hasDynamic() ? Unification.unify(List.copyOf(partsOf(given))) : null;
      return like(
          collection, resolve(common == null ? Type.DYNAMIC : common, collection.element()));
    }
    if (wanted instanceof Type.ObjectOf object) {
      Map<String, Type> attributes = new LinkedHashMap<>();
      object
          .attributes()
          .forEach(
              (name, type) -> {
                Type source = attributeOf(given, name);
                attributes.put(name, resolve(source == null ? Type.DYNAMIC : source, type));
              });
      return Type.object(attributes);
    }
    if (wanted instanceof Type.TupleOf tuple) {
      List<Type> sources = given instanceof Type.TupleOf from ? from.elements() : List.of();
      List<Type> elements = new ArrayList<>();
      for (Type element : tuple.elements()) {
        int i = elements.size();
        elements.add(resolve(i < sources.size() ? sources.get(i) : Type.DYNAMIC, element));
      }
      return Type.tuple(elements);
    }
    return wanted;
  }

  /** A collection of the same kind, with another element type. */
  static Type like(Type.CollectionOf kind, Type element) {
    if (kind instanceof Type.ListOf) {
      return Type.list(element);
    }
    return kind instanceof Type.SetOf ? Type.set(element) : Type.map(element);
  }

  static Collection<Type> partsOf(Type type) {
    if (type instanceof Type.CollectionOf collection) {
      return List.of(collection.element());
    }
    if (type instanceof Type.TupleOf tuple) {
      return tuple.elements();
    }
    return type instanceof Type.ObjectOf object ? object.attributes().values() : List.of();
  }

  private static boolean isKeyed(Type type) {
    return type instanceof Type.MapOf || type instanceof Type.ObjectOf;
  }

  private static @Nullable Type attributeOf(Type type, String name) {
    if (type instanceof Type.ObjectOf object) {
      return object.attributes().get(name);
    }
    return type instanceof Type.MapOf map ? map.element() : null;
  }
}
