package dev.tenon.sdk.internal.binding;

import dev.tenon.sdk.Env;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One component of a record, as an attribute or a nested block. */
public final class Member implements Slot {
  private final DeclaredComponent component;
  private final Function<Object, @Nullable Object> reader;
  private final String name;
  private final Codec codec;
  private final Set<MemberTrait> traits;
  private final @Nullable NestedRecords nest;
  private final @Nullable Value defaultValue;
  private final Value nullValue;

  Member(
      DeclaredComponent component,
      Function<Object, @Nullable Object> reader,
      String name,
      Codec codec,
      Set<MemberTrait> traits,
      @Nullable NestedRecords nest,
      @Nullable Value defaultValue) {
    this.component = component;
    this.name = name;
    this.codec = codec;
    this.traits = traits;
    this.nest = nest;
    this.defaultValue = defaultValue;
    this.reader = reader;
    nullValue = Value.nullOf(codec.type());
  }

  /** This member of an inlined record, as one of the record that holds that. */
  Member through(Slot.Inlined inlined) {
    return new Member(
        component, holder -> inlined.read(this, holder), name, codec, traits, nest, defaultValue);
  }

  public DeclaredComponent component() {
    return component;
  }

  /** The name that users write. */
  public String name() {
    return name;
  }

  public String javaName() {
    return component.getName();
  }

  public Codec codec() {
    return codec;
  }

  public boolean has(MemberTrait trait) {
    return traits.contains(trait);
  }

  /** Its records, if it is a nested block or a nested attribute. */
  public @Nullable NestedRecords nest() {
    return nest;
  }

  public @Nullable Value defaultValue() {
    return defaultValue;
  }

  /** The environment variables that stand in for it. */
  public List<String> variables() {
    Env declared = component.getAnnotation(Env.class);
    return declared == null ? List.of() : List.of(declared.value());
  }

  public Value nullValue() {
    return nullValue;
  }

  /** Its value in an object; null if the object is absent. */
  public Value in(Value object) {
    return object.isPresent() ? object.get(name) : nullValue;
  }

  /** The configured value, or the default in place of a null. */
  public Value orDefault(Value configured) {
    return configured.isNull() && defaultValue != null ? defaultValue : configured;
  }

  /** Whether two values are equal, or differ only in spelling. */
  public boolean meansTheSame(Value one, Value other) {
    return one.equals(other)
        || (has(MemberTrait.SPELLINGS)
            && isReadable(one)
            && isReadable(other)
            && meaning(one).equals(meaning(other)));
  }

  /** Equal for two values that differ only in spelling, or in leaving the default out. */
  public Object meaning(Value value) {
    return has(MemberTrait.SPELLINGS) || nest != null
        ? Meanings.of(codec, orDefault(value))
        : orDefault(value);
  }

  private static boolean isReadable(Value value) {
    return value.isPresent() && value.isWhollyKnown();
  }

  /** Its value in one of the author's objects. */
  public @Nullable Object read(Object record) {
    return reader.apply(record);
  }

  @Override
  public String toString() {
    return component.toString();
  }
}
