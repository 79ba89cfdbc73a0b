package dev.tenon.proto.internal.codec;

import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What both codecs know about fitting parts to a type. */
final class Shapes {
  private Shapes() {}

  /** The problem, seen from one step further out. Paths are built only on failure. */
  static ValueException within(Path.Step step, ValueException problem) {
    return new ValueException(
        Path.ROOT.then(step).then(problem.path()), String.valueOf(problem.getMessage()));
  }

  static ValueException mismatch(Type wanted, String found) {
    return new ValueException(wanted.friendlyName() + " is required, but this is " + found);
  }

  static boolean isSequence(Type type) {
    return type instanceof Type.ListOf
        || type instanceof Type.SetOf
        || type instanceof Type.TupleOf;
  }

  static boolean isKeyed(Type type) {
    return type instanceof Type.MapOf || type instanceof Type.ObjectOf;
  }

  /** Refuses a present value whose outermost level is not what the type describes. */
  static void check(Value value, Type type) {
    boolean fits;
    if (type instanceof Type.ObjectOf object) {
      fits = value.hasEntries() && value.entries().size() == object.attributes().size();
    } else if (type instanceof Type.TupleOf tuple) {
      fits = value.hasElements() && value.elements().size() == tuple.elements().size();
    } else if (type instanceof Type.CollectionOf) {
      fits = isKeyed(type) ? value.hasEntries() : value.hasElements();
    } else {
      fits = value.type().equals(type);
    }
    if (!fits) {
      throw new ValueException(type + " is required, but this is " + value.type());
    }
  }

  static Type elementType(Type sequence, int index) {
    if (sequence instanceof Type.TupleOf tuple) {
      if (index >= tuple.elements().size()) {
        throw wrongLength(tuple);
      }
      return tuple.elements().get(index);
    }
    return ((Type.CollectionOf) sequence).element();
  }

  static Type entryType(Type keyed, String name) {
    Type type =
        keyed instanceof Type.ObjectOf object
            ? object.attributes().get(name)
            : ((Type.MapOf) keyed).element();
    if (type == null) {
      throw new ValueException("there is no such attribute");
    }
    return type;
  }

  static Path.Step step(Type keyed, String name) {
    return keyed instanceof Type.ObjectOf ? new Path.Attribute(name) : new Path.Key(name);
  }

  static Value sequence(Type type, List<Value> elements) {
    if (type instanceof Type.TupleOf tuple) {
      if (elements.size() != tuple.elements().size()) {
        throw wrongLength(tuple);
      }
      return Value.tuple(elements);
    }
    Type element = commonType(((Type.CollectionOf) type).element(), elements);
    elements.replaceAll(part -> typed(part, element));
    return type instanceof Type.SetOf
        ? Value.set(element, elements)
        : Value.list(element, elements);
  }

  static Value keyed(Type type, Map<String, Value> entries) {
    if (type instanceof Type.MapOf map) {
      Type element = commonType(map.element(), entries.values());
      entries.replaceAll((key, part) -> typed(part, element));
      return Value.map(element, entries);
    }
    return Value.object(entries);
  }

  /** A collection of {@code any} takes the type of its elements, which must agree. */
  private static Type commonType(Type declared, Collection<Value> parts) {
    if (parts.isEmpty() || !declared.hasDynamic()) {
      return declared;
    }
    Type common = declared;
    for (Value part : parts) {
      common = merge(common, part.type());
    }
    return common;
  }

  private static Type merge(Type left, Type right) {
    if (left.isDynamic() || right.isDynamic() || left.equals(right)) {
      return left.isDynamic() ? right : left;
    }
    if (left instanceof Type.CollectionOf a
        && right instanceof Type.CollectionOf b
        && left.getClass() == right.getClass()) {
      Type element = merge(a.element(), b.element());
      return left instanceof Type.ListOf
          ? Type.list(element)
          : left instanceof Type.SetOf ? Type.set(element) : Type.map(element);
    }
    if (left instanceof Type.ObjectOf a
        && right instanceof Type.ObjectOf b
        && a.attributes().keySet().equals(b.attributes().keySet())) {
      Map<String, Type> merged = new HashMap<>(a.attributes());
      b.attributes().forEach((name, type) -> merged.merge(name, type, Shapes::merge));
      return Type.object(merged);
    }
    if (left instanceof Type.TupleOf a
        && right instanceof Type.TupleOf b
        && a.elements().size() == b.elements().size()) {
      return Type.tuple(
          IntStream.range(0, a.elements().size())
              .mapToObj(i -> merge(a.elements().get(i), b.elements().get(i)))
              .toList());
    }
    throw new ValueException("the elements of a collection must all have one type");
  }

  /** Gives a bare null or unknown the type that its siblings have. */
  private static Value typed(Value part, Type type) {
    if (part.isPresent() || !part.type().isDynamic()) {
      return part;
    }
    return part.isNull() ? Value.nullOf(type) : Value.unknown(type);
  }

  private static ValueException wrongLength(Type.TupleOf tuple) {
    return new ValueException("a tuple of " + tuple.elements().size() + " elements is required");
  }
}
