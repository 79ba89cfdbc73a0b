package dev.tenon.client;

import com.google.common.base.CaseFormat;
import com.google.common.collect.Maps;
import dev.tenon.proto.internal.values.Numbers;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Plain Java objects as values. One that cannot be a value is a {@code ValueException}. */
final class JavaValues {
  private static final int MAX_DEPTH = 100;

  private JavaValues() {}

  /** The wholly known value. */
  static Value of(@Nullable Object object) {
    return known(reference(object).resolve(), Path.ROOT);
  }

  /** A copy in which only the references can still change. */
  static ValueReference reference(@Nullable Object object) {
    ValueReference whole = reference(object, Path.ROOT);
    return () -> ValueParts.unguarded(whole.resolve());
  }

  private static ValueReference reference(@Nullable Object object, Path path) {
    if (path.steps().size() > MAX_DEPTH) {
      throw new ValueException("it is nested past the limit of " + MAX_DEPTH + " levels");
    }
    if (object instanceof ValueReference later) {
      return () -> placed(later, path);
    }
    if (object instanceof Optional<?> optional) {
      return reference(optional.orElse(null), path);
    }
    if (object instanceof Record record) {
      return object(components(record, path), path);
    }
    if (object instanceof Map<?, ?> map) {
      return object(map, path);
    }
    if (object instanceof Collection<?> collection) {
      return tuple(collection, path);
    }
    if (object != null && object.getClass().isArray()) {
      return tuple(elements(object, path), path);
    }
    Value constant = constant(object, path);
    return () -> constant;
  }

  private static Value constant(@Nullable Object object, Path path) {
    if (object == null) {
      return Value.nullOf(Type.DYNAMIC);
    }
    if (object instanceof Value value) {
      return known(value, path);
    }
    if (object instanceof CharSequence text) {
      return Value.of(text.toString());
    }
    if (object instanceof Boolean flag) {
      return Value.of(flag);
    }
    if (object instanceof Number number) {
      return placed(() -> Numbers.parse(number.toString()), path);
    }
    if (object instanceof Enum<?> choice) {
      return Value.of(choice.name().toLowerCase(Locale.ROOT));
    }
    if (object instanceof OptionalInt number) {
      return constant(number.isPresent() ? number.getAsInt() : null, path);
    }
    if (object instanceof OptionalLong number) {
      return constant(number.isPresent() ? number.getAsLong() : null, path);
    }
    if (object instanceof OptionalDouble number) {
      return constant(number.isPresent() ? number.getAsDouble() : null, path);
    }
    throw new ValueException(
        path,
        "a "
            + object.getClass().getName()
            + " is not a String, Boolean, Number, enum, Optional, array, Collection, Map, record or Value");
  }

  private static Value known(Value value, Path path) {
    if (!value.isWhollyKnown()) {
      throw new ValueException(
          path, "it is not known yet. The plan of a resource can take Change.reference() instead");
    }
    return value;
  }

  private static Value placed(ValueReference part, Path path) {
    try {
      return part.resolve();
    } catch (ValueException e) {
      throw new ValueException(path.then(e.path()), String.valueOf(e.getMessage()));
    }
  }

  private static List<@Nullable Object> elements(Object array, Path path) {
    if (array instanceof byte[] || array instanceof char[]) {
      throw new ValueException(
          path,
          "a "
              + array.getClass().getSimpleName()
              + " may mean text or a list: give a String or a List");
    }
    List<@Nullable Object> elements = new ArrayList<>();
    for (int i = 0; i < Array.getLength(array); i++) {
      elements.add(Array.get(array, i));
    }
    return elements;
  }

  private static Map<String, @Nullable Object> components(Record record, Path path) {
    Map<String, @Nullable Object> components = new HashMap<>();
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      String name = CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, component.getName());
      Method accessor = component.getAccessor();
      if (components.containsKey(name)) {
        throw new ValueException(path.attribute(name), "two components of a record have this name");
      }
      if (!accessor.trySetAccessible()) {
        throw new ValueException(
            path, "the module of " + record.getClass().getName() + " does not open its package");
      }
      try {
        components.put(name, accessor.invoke(record));
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException("Cannot call " + accessor, e.getCause());
      }
    }
    return components;
  }

  private static ValueReference tuple(Collection<?> collection, Path path) {
    List<ValueReference> elements = new ArrayList<>();
    collection.forEach(element -> elements.add(reference(element, path.index(elements.size()))));
    return () -> Value.tuple(elements.stream().map(ValueReference::resolve).toList());
  }

  private static ValueReference object(Map<?, ?> map, Path path) {
    Map<String, ValueReference> entries = new HashMap<>();
    map.forEach(
        (key, value) -> {
          if (!(key instanceof String name)) {
            throw new ValueException(path, "its keys must be strings");
          }
          entries.put(name, reference(value, path.attribute(name)));
        });
    return () ->
        Value.object(new HashMap<>(Maps.transformValues(entries, ValueReference::resolve)));
  }
}
