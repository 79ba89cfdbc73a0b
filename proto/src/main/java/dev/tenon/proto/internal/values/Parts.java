package dev.tenon.proto.internal.values;

import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reaches and replaces the parts of a value. A rebuilt value keeps its kind and its marks. */
public final class Parts {
  private Parts() {}

  /** The elements, or the values of the entries, of a value that has one or the other. */
  public static Collection<Value> of(Value value) {
    return value.hasEntries() ? value.entries().values() : value.elements();
  }

  /** Visits each direct part. A null, an unknown and a scalar have none. */
  public static void forEach(Value value, BiConsumer<Path.Step, Value> visitor) {
    if (value.hasEntries()) {
      value.entries().forEach((name, part) -> visitor.accept(stepTo(value, name), part));
    } else if (value.hasElements()) {
      for (int i = 0; i < value.elements().size(); i++) {
        visitor.accept(stepTo(value, i), value.elements().get(i));
      }
    }
  }

  /** Replaces each direct part. An element of a collection must keep its type. */
  public static Value map(Value value, BiFunction<Path.Step, Value, Value> replace) {
    if (value.hasEntries()) {
      Map<String, Value> entries = new LinkedHashMap<>();
      value
          .entries()
          .forEach((name, part) -> entries.put(name, replace.apply(stepTo(value, name), part)));
      return withEntries(value, entries);
    }
    if (value.hasElements()) {
      List<Value> elements = new ArrayList<>(value.elements().size());
      forEach(value, (step, part) -> elements.add(replace.apply(step, part)));
      return withElements(value, elements);
    }
    return value;
  }

  /** A map or object like {@code original}, with other entries. */
  public static Value withEntries(Value original, Map<String, Value> entries) {
    Value rebuilt =
        original.isObject() ? Value.object(entries) : Value.map(elementType(original), entries);
    return rebuilt.withMarks(original.marks());
  }

  /** A list, set or tuple like {@code original}, with other elements. */
  public static Value withElements(Value original, List<Value> elements) {
    Value rebuilt =
        original.isTuple()
            ? Value.tuple(elements)
            : original.isSet()
                ? Value.set(elementType(original), elements)
                : Value.list(elementType(original), elements);
    return rebuilt.withMarks(original.marks());
  }

  /** The direct part at a step, or null if there is none. Names and keys are interchangeable. */
  public static @Nullable Value at(Value value, Path.Step step) {
    if (value.hasEntries()) {
      String name = nameOf(step);
      return name == null ? null : value.entries().get(name);
    }
    if (!value.hasElements()) {
      return null;
    }
    List<Value> elements = value.elements();
    int index = -1;
    if (step instanceof Path.Member member) {
      index = elements.indexOf(member.value());
    } else if (step instanceof Path.Index position && !value.isSet()) {
      index = position.index();
    }
    return index >= 0 && index < elements.size() ? elements.get(index) : null;
  }

  /** The part at a path, or null if there is none. An unknown on the way is itself the answer. */
  public static @Nullable Value at(Value value, Path path) {
    Value part = value;
    for (Path.Step step : path.steps()) {
      if (part == null || !part.isKnown()) {
        break;
      }
      part = at(part, step);
    }
    return part;
  }

  /** Replaces the part at a path. Without such a part, the value stays as it is. */
  public static Value update(Value value, Path path, UnaryOperator<Value> change) {
    return update(value, path.steps(), change);
  }

  private static Value update(Value value, List<Path.Step> steps, UnaryOperator<Value> change) {
    if (steps.isEmpty()) {
      return change.apply(value);
    }
    Path.Step first = steps.get(0);
    String name = nameOf(first);
    List<Path.Step> rest = steps.subList(1, steps.size());
    return map(
        value,
        (step, part) ->
            (name == null ? step.equals(first) : name.equals(nameOf(step)))
                ? update(part, rest, change)
                : part);
  }

  /** The name or key of a step, or null for an index or a member. */
  public static @Nullable String nameOf(Path.Step step) {
    if (step instanceof Path.Attribute attribute) {
      return attribute.name();
    }
    return step instanceof Path.Key key ? key.key() : null;
  }

  /** Replaces every unknown, at any depth, with a null. */
  public static Value unknownAsNull(Value value) {
    if (value.isWhollyKnown()) {
      return value;
    }
    return value.isKnown()
        ? map(value, (step, part) -> unknownAsNull(part))
        : Value.nullOf(value.type()).withMarks(value.marks());
  }

  private static Type elementType(Value collection) {
    return ((Type.CollectionOf) collection.type()).element();
  }

  private static Path.Step stepTo(Value value, String name) {
    return value.isObject() ? new Path.Attribute(name) : new Path.Key(name);
  }

  private static Path.Step stepTo(Value value, int index) {
    return value.isSet() ? new Path.Member(value.elements().get(index)) : new Path.Index(index);
  }
}
