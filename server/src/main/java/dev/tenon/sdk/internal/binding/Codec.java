package dev.tenon.sdk.internal.binding;

import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * How a Java type corresponds to a type of value. {@link Decoder} and {@link Encoder} follow it.
 */
public sealed interface Codec permits Codec.Scalar, Codec.Wrapped, Codec.Many, RecordSchema {
  Type type();

  /** The class of the Java objects, boxed. */
  Class<?> javaClass();

  /** This codec without the wrappers around it. */
  default Codec bare() {
    return this instanceof Wrapped wrapped ? wrapped.inner().bare() : this;
  }

  /** Whether this wrapper is among those around it. */
  default boolean isWrappedIn(Wrapper wrapper) {
    return this instanceof Wrapped wrapped
        && (wrapped.wrapper() == wrapper || wrapped.inner().isWrappedIn(wrapper));
  }

  /** What is left without any wrapper or collection. */
  default Codec leaf() {
    return bare() instanceof Many many ? many.element().leaf() : bare();
  }

  /** Whether this codec, or one at any depth inside it, is such. */
  default boolean contains(Predicate<Codec> wanted) {
    if (wanted.test(this)) {
      return true;
    }
    if (this instanceof RecordSchema shape) {
      return shape.members().stream().anyMatch(member -> member.codec().contains(wanted));
    }
    return this instanceof Wrapped wrapped
        ? wrapped.inner().contains(wanted)
        : this instanceof Many many && many.element().contains(wanted);
  }

  /**
   * A type without parts.
   *
   * @param read throws {@link ValueException} with words that follow the attribute's name
   * @param hasSpellings whether different values can mean the same
   * @param meaning gives, for what was read, an object that is equal if the meaning is
   */
  record Scalar(
      Type type,
      Class<?> javaClass,
      Function<Value, Object> read,
      Function<Object, Value> write,
      boolean hasSpellings,
      UnaryOperator<Object> meaning)
      implements Codec {
    Scalar(
        Type type,
        Class<?> javaClass,
        Function<Value, Object> read,
        Function<Object, Value> write,
        boolean hasSpellings) {
      this(type, javaClass, read, write, hasSpellings, UnaryOperator.identity());
    }

    Scalar comparedBy(UnaryOperator<Object> other) {
      return new Scalar(type, javaClass, read, write, true, other);
    }
  }

  /** The generic types that say something about a value without changing its type. */
  enum Wrapper {
    OPTIONAL,
    SENSITIVE,
    COMPUTED,
    OPTIONAL_COMPUTED
  }

  /** A value in one of the wrappers. */
  record Wrapped(Wrapper wrapper, Class<?> javaClass, Codec inner) implements Codec {
    @Override
    public Type type() {
      return inner.type();
    }
  }

  /**
   * A list, set or map.
   *
   * @param key how the keys of a map are written
   */
  record Many(Type type, Class<?> javaClass, Nesting nesting, Scalar key, Codec element)
      implements Codec {
    public boolean isSorted() {
      return javaClass == SortedSet.class || javaClass == SortedMap.class;
    }
  }
}
