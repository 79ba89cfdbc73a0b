package dev.tenon.client.typed;

import dev.tenon.client.ValueReference;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One attribute or nested block of an object. It may be null, and in a plan it may be unknown.
 * Neither is ever taken for a zero. {@code toString} hides what is sensitive; {@link #get} and
 * {@link #optional} reveal it. Two attributes are equal if their values are. Immutable.
 *
 * <p>As an argument it stays sensitive, and one that is unknown is resolved when that plan is
 * applied.
 *
 * @param <T> its type in Java
 */
public final class Attribute<T> implements Input<T> {
  private final Value value;
  private final ValueReference latest;
  private final Path path;
  private final Decoder<T> decoder;

  Attribute(Value value, ValueReference latest, Path path, Decoder<T> decoder) {
    this.value = value;
    this.latest = latest;
    this.path = path;
    this.decoder = decoder;
  }

  /**
   * The value. Collections are unmodifiable, and hold null where an element is null. An object can
   * be had while its own attributes are unknown.
   *
   * @throws IllegalStateException naming the attribute, if it is null or unknown
   */
  public T get() {
    return optional().orElseThrow(() -> problem("is null"));
  }

  /**
   * The value, or empty if it is null.
   *
   * @throws IllegalStateException naming the attribute, if it is unknown
   */
  public Optional<T> optional() {
    if (!value.isKnown()) {
      throw problem("is not known until the change is applied");
    }
    return value.isNull() ? Optional.empty() : Optional.ofNullable(decoder.decode(this));
  }

  /** Whether it and all its parts are known. That is always so but in a plan. A null is known. */
  public boolean isKnown() {
    return value.isWhollyKnown();
  }

  /** The value without its Java type, and with its marks. */
  public Value value() {
    return value;
  }

  /** For an attribute of a plan that has been applied since, this is the result. */
  @Override
  public Value resolve() {
    return latest.resolve();
  }

  /** For generated code: an attribute of this object. */
  public <M> Attribute<M> member(String name, Decoder<M> as) {
    return new Attribute<>(value.get(name), latest.at(name), path.attribute(name), as);
  }

  <M> Attribute<M> entry(String key, Decoder<M> as) {
    Path place = value.marks().isEmpty() ? path.key(key) : path;
    return new Attribute<>(value.get(key), latest.at(key), place, as);
  }

  <M> Attribute<M> element(int index, Decoder<M> as) {
    return new Attribute<>(value.elements().get(index), latest.at(index), path.index(index), as);
  }

  <M> Attribute<M> as(Decoder<M> other) {
    return new Attribute<>(value, latest, path, other);
  }

  IllegalStateException problem(String predicate) {
    return new IllegalStateException(path + " " + predicate);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Attribute<?> that && value.equals(that.value);
  }

  @Override
  public int hashCode() {
    return value.hashCode();
  }

  @Override
  public String toString() {
    return value.toString();
  }
}
