package dev.tenon.value;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * An immutable, typed value. It may be null, unknown or hold unknown parts, and each part may carry
 * {@link Mark}s.
 *
 * <p>{@code equals} compares types and content and ignores marks; two unknowns are equal when their
 * types and refinements are. The accessors throw {@link ValueException} for a null, an unknown or
 * another type, and never invent a zero. They return parts as they are, without the marks of the
 * whole; in a value from {@code dev.tenon.client} each part has those already. {@code toString}
 * hides marked parts.
 */
public abstract sealed class Value
    permits NullValue, UnknownValue, ScalarValue, SequenceValue, KeyedValue {
  private final Set<Mark> marks;

  Value(Set<Mark> marks) {
    this.marks = marks;
  }

  /** The null of a type. */
  public static Value nullOf(Type type) {
    return new NullValue(type, Set.of());
  }

  /** A value of which only the type is known. */
  public static Value unknown(Type type) {
    return unknown(type, Refinements.NONE);
  }

  /** An unknown with refinements. One of the dynamic type can have none, and drops them. */
  public static Value unknown(Type type, Refinements refinements) {
    return new UnknownValue(
        type, type.isDynamic() ? Refinements.NONE : refinements, null, Set.of());
  }

  /** A string, normalised to NFC. */
  public static Value of(String text) {
    return new ScalarValue(Type.STRING, normalize(text), Set.of());
  }

  /** A bool. */
  public static Value of(boolean flag) {
    return flag ? ScalarValue.TRUE : ScalarValue.FALSE;
  }

  /** A whole number. */
  public static Value of(long number) {
    return of(BigDecimal.valueOf(number));
  }

  /** An exact number. */
  public static Value of(BigDecimal number) {
    return new ScalarValue(Type.NUMBER, number, Set.of());
  }

  /** The shortest decimal that reads back as this double. Infinities and -0 are kept. */
  public static Value of(double number) {
    if (Double.isNaN(number)) {
      throw new ValueException("NaN is not a number that a value can hold");
    }
    boolean hasNoDecimal = Double.isInfinite(number) || Double.compare(number, -0.0) == 0;
    return hasNoDecimal
        ? new ScalarValue(Type.NUMBER, number, Set.of())
        : of(new BigDecimal(Double.toString(number)));
  }

  /** A list. The caller sees to it that every element has the type {@code element}. */
  public static Value list(Type element, List<Value> elements) {
    return new SequenceValue(Type.list(element), List.copyOf(elements), Set.of());
  }

  /** A set, without known duplicates and in the canonical order. Members keep their marks. */
  public static Value set(Type element, Collection<Value> members) {
    return new SequenceValue(Type.set(element), SetMembers.canonical(members), Set.of());
  }

  /** A tuple. */
  public static Value tuple(List<Value> elements) {
    return new SequenceValue(null, List.copyOf(elements), Set.of());
  }

  /** A map. The caller sees to it that every element has the type {@code element}. */
  public static Value map(Type element, Map<String, Value> entries) {
    return KeyedValue.of(Type.map(element), entries);
  }

  /** An object. */
  public static Value object(Map<String, Value> attributes) {
    return KeyedValue.of(null, attributes);
  }

  static String normalize(String text) {
    for (int i = 0; i < text.length(); i++) {
      // Nothing below the combining marks changes, and loading the normaliser is slow.
      if (text.charAt(i) >= 0x300) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
      }
    }
    return text;
  }

  /** The type. That of an object or tuple is worked out on first use. */
  public abstract Type type();

  /** Whether this is a known null. */
  public final boolean isNull() {
    return this instanceof NullValue;
  }

  /** Whether this value itself is known, null included; its parts may not be. */
  public final boolean isKnown() {
    return !(this instanceof UnknownValue);
  }

  /** Whether this is known and not null, so that its accessors work. */
  public final boolean isPresent() {
    return isKnown() && !isNull();
  }

  /** Whether nothing at any depth is unknown. Takes constant time. */
  public final boolean isWhollyKnown() {
    return isKnown() && summary().known();
  }

  /** How many collections lie inside one another here; 0 for any other value. Constant time. */
  public final int depth() {
    return summary().depth();
  }

  /**
   * The size when written out: one for each part at any depth, and one for every 32 characters of
   * text. A part counts as often as it occurs, even if it is shared. Takes constant time.
   */
  public long weight() {
    return summary().weight();
  }

  /** Whether this is a present list, set or tuple, so that {@link #elements} works. */
  public final boolean hasElements() {
    return this instanceof SequenceValue;
  }

  /** Whether this is a present map or object, so that {@link #entries} works. */
  public final boolean hasEntries() {
    return this instanceof KeyedValue;
  }

  /** Whether this is a set, present or not. Does not work out the type of an object or tuple. */
  public boolean isSet() {
    return type() instanceof Type.SetOf;
  }

  /** Whether this is an object, present or not. Does not work out its type. */
  public boolean isObject() {
    return type() instanceof Type.ObjectOf;
  }

  /** Whether this is a tuple, present or not. Does not work out its type. */
  public boolean isTuple() {
    return type() instanceof Type.TupleOf;
  }

  /** What is certain about an unknown; {@link Refinements#NONE} for a known value. */
  public Refinements refinements() {
    return Refinements.NONE;
  }

  /** The text of a string. */
  public String asString() {
    throw isNot("a string");
  }

  /** The truth of a bool. */
  public boolean asBool() {
    throw isNot("a bool");
  }

  /** A finite number, exactly. Its scale means nothing: compare with {@code compareTo}. */
  public BigDecimal asNumber() {
    throw isNot("a number");
  }

  /** The nearest double, which is how to tell the sign of an infinity or a zero. */
  public double asDouble() {
    throw isNot("a number");
  }

  /** Whether this is a known number that is infinite. */
  public boolean isInfinite() {
    return false;
  }

  /** The elements of a list, set or tuple. */
  public List<Value> elements() {
    throw isNot("a list, set or tuple");
  }

  /** The entries of a map or object, in {@link TextOrder}. */
  public SortedMap<String, Value> entries() {
    throw isNot("a map or object");
  }

  /** An attribute of an object or an element of a map, which must exist. */
  public final Value get(String name) {
    Value found = entries().get(name);
    if (found == null) {
      throw new ValueException(Path.of(name), "there is no attribute or key named " + name);
    }
    return found;
  }

  /** The marks on this value itself. */
  public final Set<Mark> marks() {
    return marks;
  }

  /** Whether this value or any part of it is marked. Takes constant time. */
  public final boolean containsMarks() {
    return !marks.isEmpty() || summary().marked();
  }

  /** This value with one more mark. */
  public final Value mark(Mark mark) {
    return mark(Set.of(mark));
  }

  /** This value with more marks. */
  public final Value mark(Set<Mark> more) {
    if (more.isEmpty() || marks.containsAll(more)) {
      return this;
    }
    Set<Mark> all = new HashSet<>(marks);
    all.addAll(more);
    return withMarks(all);
  }

  /** This value with exactly these marks on itself; those of its parts stay. */
  public final Value withMarks(Set<Mark> only) {
    return only.equals(marks) ? this : copy(Set.copyOf(only));
  }

  /** This value without the marks on itself; those of its parts stay. */
  public final Value unmarked() {
    return withMarks(Set.of());
  }

  /** Why this value is unknown, for error messages; null if it is known or nobody has said. */
  public @Nullable Cause cause() {
    return null;
  }

  /** An unknown with this cause; a known value as it is. The cause takes no part in equality. */
  public Value withCause(Cause cause) {
    return this;
  }

  /**
   * Why a value is unknown.
   *
   * @param source the reference that first gave an unknown, such as {@code aws_vpc.main.id}
   * @param lostIn the function that made a collection of known length unknown, or ""
   */
  public record Cause(String source, String lostIn) {}

  Summary summary() {
    return Summary.NO_PARTS;
  }

  abstract Value copy(Set<Mark> newMarks);

  abstract String describe();

  @Override
  public final String toString() {
    return marks.isEmpty() ? describe() : "(hidden)";
  }

  private ValueException isNot(String wanted) {
    String found = isNull() ? "null" : isKnown() ? type().friendlyName() : "an unknown value";
    return new ValueException(wanted + " is required, but this is " + found);
  }
}
