package dev.tenon.client.internal.hcl.convert;

import dev.tenon.value.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the one type to which several all convert, as a conditional and {@code any} need. */
public final class Unification {
  private Unification() {}

  /**
   * The common type, or null if there is none. It is dynamic where a structure meets a dynamic
   * type, since what the latter turns out to be would change the answer.
   */
  public static @Nullable Type unify(List<Type> all) {
    List<Type> types = new ArrayList<>(new LinkedHashSet<>(all));
    if (types.size() < 2) {
      return types.isEmpty() ? null : types.get(0);
    }
    boolean undecided = types.remove(Type.DYNAMIC);
    Type first = types.get(0);
    if (!first.isPrimitive() && allAre(types, Set.of(first.getClass()))) {
      return undecided ? Type.DYNAMIC : ofOneKind(types);
    }
    Type widened = null;
    if (!undecided && allAre(types, Set.of(Type.MapOf.class, Type.ObjectOf.class))) {
      widened = widen(types, Type.map(Type.DYNAMIC));
    } else if (!undecided && allAre(types, Set.of(Type.ListOf.class, Type.TupleOf.class))) {
      widened = widen(types, Type.list(Type.DYNAMIC));
    }
    if (widened != null
        || (anyIs(types, Type.ObjectOf.class) && anyIs(types, Type.TupleOf.class))) {
      return widened;
    }
    Type chosen = mostGeneral(types);
    return chosen == null && undecided ? Type.DYNAMIC : chosen;
  }

  private static @Nullable Type ofOneKind(List<Type> types) {
    Type first = types.get(0);
    if (first instanceof Type.CollectionOf collection) {
      return collectionOfParts(types, collection);
    }
    if (first instanceof Type.ObjectOf object) {
      List<Type.ObjectOf> objects = types.stream().map(Type.ObjectOf.class::cast).toList();
      Set<String> names = object.attributes().keySet();
      return objects.stream().allMatch(other -> other.attributes().keySet().equals(names))
          ? attributeByAttribute(objects)
          : collectionOfParts(types, Type.map(Type.DYNAMIC));
    }
    List<Type.TupleOf> tuples = types.stream().map(Type.TupleOf.class::cast).toList();
    int length = tuples.get(0).elements().size();
    return tuples.stream().allMatch(other -> other.elements().size() == length)
        ? elementByElement(tuples)
        : collectionOfParts(types, Type.list(Type.DYNAMIC));
  }

  private static @Nullable Type attributeByAttribute(List<Type.ObjectOf> objects) {
    Map<String, Type> attributes = new LinkedHashMap<>();
    for (String name : objects.get(0).attributes().keySet()) {
      Type common = unify(objects.stream().map(object -> object.attributes().get(name)).toList());
      if (common == null) {
        return null;
      }
      attributes.put(name, common);
    }
    return Type.object(attributes);
  }

  private static @Nullable Type elementByElement(List<Type.TupleOf> tuples) {
    List<Type> elements = new ArrayList<>();
    while (elements.size() < tuples.get(0).elements().size()) {
      int position = elements.size();
      Type common = unify(tuples.stream().map(tuple -> tuple.elements().get(position)).toList());
      if (common == null) {
        return null;
      }
      elements.add(common);
    }
    return Type.tuple(elements);
  }

  private static @Nullable Type collectionOfParts(List<Type> types, Type.CollectionOf kind) {
    List<Type> parts = new ArrayList<>();
    types.forEach(type -> parts.addAll(Convertibility.partsOf(type)));
    Type element = unify(parts);
    if (element == null) {
      return null;
    }
    Type collection = Convertibility.like(kind, element);
    return allConvert(types, collection) ? collection : null;
  }

  /** Takes the objects as one map, or the tuples as one list, and unifies that with the rest. */
  private static @Nullable Type widen(List<Type> types, Type.CollectionOf kind) {
    List<Type> collections = new ArrayList<>();
    List<Type> structures = new ArrayList<>();
    types.forEach(type -> (type instanceof Type.CollectionOf ? collections : structures).add(type));
    Type together = collectionOfParts(structures, kind);
    if (together == null) {
      return null;
    }
    collections.add(together);
    return unify(collections);
  }

  private static @Nullable Type mostGeneral(List<Type> types) {
    List<Type> candidates = new ArrayList<>(types);
    candidates.sort(Comparator.comparingInt(Unification::narrowness));
    return candidates.stream().filter(wanted -> allConvert(types, wanted)).findFirst().orElse(null);
  }

  /** Lower for a type that loses less when others are converted to it. */
  private static int narrowness(Type type) {
    if (type.isPrimitive() || type.isDynamic()) {
      return type.equals(Type.STRING) ? 0 : type.isDynamic() ? 200 : 1;
    }
    int kind = type instanceof Type.SetOf ? 2 : type instanceof Type.CollectionOf ? 0 : 1;
    int parts = 0;
    for (Type part : Convertibility.partsOf(type)) {
      int inner = narrowness(part);
      parts += inner > 0 ? 1 + inner / 50 : 0;
    }
    return 50 * kind + Math.min(parts, 49);
  }

  private static boolean allConvert(List<Type> types, Type wanted) {
    return types.stream().allMatch(type -> Convertibility.exists(type, wanted));
  }

  private static boolean allAre(List<Type> types, Set<Class<?>> kinds) {
    return types.stream().allMatch(type -> kinds.contains(type.getClass()));
  }

  private static boolean anyIs(List<Type> types, Class<?> kind) {
    return types.stream().anyMatch(kind::isInstance);
  }
}
