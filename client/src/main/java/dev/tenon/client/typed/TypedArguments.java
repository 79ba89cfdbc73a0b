package dev.tenon.client.typed;

import dev.tenon.client.ValueReference;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All the arguments of an object, with every required one among them. Each generated builder is
 * one. Whatever is given it takes a copy, so a builder can be changed and used again. One thread at
 * a time may use it.
 *
 * @param <T> the record of the object
 */
public abstract class TypedArguments<T> implements ValueReference {
  private final Map<String, ValueReference> given = new TreeMap<>();

  /** For generated code: no arguments yet. */
  protected TypedArguments() {}

  /** For generated code: a copy. */
  protected TypedArguments(TypedArguments<T> original) {
    given.putAll(original.given);
  }

  /** For generated code: gives an argument, or with null leaves it out. */
  protected final void set(String name, @Nullable Object value) {
    try {
      given.put(name, ValueReference.of(copy(value)));
    } catch (ValueException e) {
      throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
    }
  }

  /** A nested builder is a reference too, which would see its own later changes. */
  private static @Nullable Object copy(@Nullable Object value) {
    if (value instanceof TypedArguments<?> nested) {
      return nested.toMap();
    }
    if (value instanceof Collection<?> elements) {
      return elements.stream().map(TypedArguments::copy).toList();
    }
    if (value instanceof Map<?, ?> entries) {
      Map<Object, @Nullable Object> copies = new HashMap<>();
      entries.forEach((key, entry) -> copies.put(key, copy(entry)));
      return copies;
    }
    return value;
  }

  final Map<String, ValueReference> toMap() {
    return Map.copyOf(given);
  }

  @Override
  public final Value resolve() {
    return ValueReference.of(given).resolve();
  }

  /** The names of the arguments. Their values may be secret. */
  @Override
  public final String toString() {
    return "Arguments" + given.keySet();
  }
}
