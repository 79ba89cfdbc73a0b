package dev.tenon.client;

import dev.tenon.proto.internal.values.Numbers;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plain Java objects as values. */
final class JavaValues {
  private static final int MAX_DEPTH = 100;

  private JavaValues() {}

  /** Throws a {@code ValueException} for an object of any other class than those of JSON. */
  static Value of(@Nullable Object object) {
    return of(object, Path.ROOT);
  }

  private static Value of(@Nullable Object object, Path path) {
    if (path.steps().size() > MAX_DEPTH) {
      throw new ValueException("it is nested past the limit of " + MAX_DEPTH + " levels");
    }
    if (object == null) {
      return Value.nullOf(Type.DYNAMIC);
    }
    if (object instanceof Value value) {
      if (!value.isWhollyKnown()) {
        throw new ValueException(path, "it is not known yet");
      }
      return value;
    }
    if (object instanceof CharSequence text) {
      return Value.of(text.toString());
    }
    if (object instanceof Boolean flag) {
      return Value.of(flag);
    }
    if (object instanceof Number number) {
      return number(number, path);
    }
    if (object instanceof Collection<?> collection) {
      List<Value> elements = new ArrayList<>();
      collection.forEach(element -> elements.add(of(element, path.index(elements.size()))));
      return Value.tuple(elements);
    }
    if (object instanceof Map<?, ?> map) {
      return object(map, path);
    }
    throw new ValueException(
        path,
        "a "
            + object.getClass().getName()
            + " is not a String, Boolean, Number, Collection, Map or Value");
  }

  private static Value number(Number number, Path path) {
    try {
      return Numbers.parse(number.toString());
    } catch (ValueException e) {
      throw new ValueException(path, String.valueOf(e.getMessage()));
    }
  }

  private static Value object(Map<?, ?> map, Path path) {
    Map<String, Value> entries = new HashMap<>();
    map.forEach(
        (key, value) -> {
          if (!(key instanceof String name)) {
            throw new ValueException(path, "its keys must be strings");
          }
          entries.put(name, of(value, path.attribute(name)));
        });
    return Value.object(entries);
  }
}
