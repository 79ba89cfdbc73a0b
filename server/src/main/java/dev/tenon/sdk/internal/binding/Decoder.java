package dev.tenon.sdk.internal.binding;

import dev.tenon.proto.internal.values.Parts;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.OptionalComputed;
import dev.tenon.sdk.Sensitive;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;

/** Turns values into the author's objects. A value that will not fit is a ValueException. */
public final class Decoder {
  private static final Value UNWRITTEN = Value.nullOf(Type.DYNAMIC);

  private Decoder() {}

  /** A value that is its own configuration: nothing in it is withheld. */
  public static Object decode(Codec codec, Value value) {
    return decode(codec, value, value, Path.ROOT);
  }

  /** An object from state, without the arguments that reach only the planned record. */
  public static Object prior(RecordSchema shape, Value state) {
    return decode(shape, state, UNWRITTEN, Path.ROOT);
  }

  /** A planned object, which takes from its configuration the arguments that plans leave out. */
  public static Object planned(RecordSchema shape, Value planned, Value config) {
    return decode(shape, planned, config, Path.ROOT);
  }

  private static Object decode(Codec codec, Value value, Value config, Path path) {
    if (codec instanceof Codec.Wrapped wrapped) {
      return wrap(wrapped, value, config, path);
    }
    if (!value.isPresent()) {
      throw new ValueException(path, value.isNull() ? "must not be null" : "is not known yet");
    }
    if (codec instanceof Codec.Scalar scalar) {
      try {
        return scalar.read().apply(value);
      } catch (ValueException refusal) {
        throw new ValueException(path, String.valueOf(refusal.getMessage()));
      }
    }
    return codec instanceof Codec.Many many
        ? collect(many, value, path, (step, element) -> element)
        : construct((RecordSchema) codec, value, config, path);
  }

  private static Object wrap(Codec.Wrapped codec, Value value, Value config, Path path) {
    Supplier<Object> inner = () -> decode(codec.inner(), value, config, path);
    return wrap(codec, value, !config.isNull(), path, inner);
  }

  private static Object wrap(
      Codec.Wrapped codec, Value value, boolean configured, Path path, Supplier<Object> inner) {
    return switch (codec.wrapper()) {
      case OPTIONAL -> value.isNull() ? Optional.empty() : Optional.of(inner.get());
      case SENSITIVE -> Sensitive.of(inner.get());
      case COMPUTED ->
          !value.isKnown() || (value.isNull() && !codec.isWrappedIn(Codec.Wrapper.OPTIONAL))
              ? new DecodedWrappers.Missing<>(path)
              : Computed.of(inner.get());
      case OPTIONAL_COMPUTED ->
          value.isKnown()
              ? new DecodedWrappers.Known<>(
                  value.isNull() ? Optional.empty() : Optional.of(inner.get()), configured)
              : OptionalComputed.unchanged();
    };
  }

  private static Object construct(RecordSchema shape, Value object, Value config, Path path) {
    Object[] components = new Object[shape.members().size()];
    int next = 0;
    for (Member member : shape.members()) {
      components[next++] = component(member, member.in(object), config, path);
    }
    return shape.construct(components, path);
  }

  private static Object component(Member member, Value stored, Value outerConfig, Path outer) {
    Path path = outer.attribute(member.name());
    Value config = member.in(outerConfig);
    Value value = member.orDefault(member.has(MemberTrait.PLANNED_ONLY) ? config : stored);
    if (value.isNull()
        && member.has(MemberTrait.PLANNED_ONLY)
        && member.has(MemberTrait.REQUIRED)) {
      return new DecodedWrappers.Withheld<>(path);
    }
    if (!value.isWhollyKnown()
        && member.has(MemberTrait.MAY_GO_UNSTORED)
        && member.has(MemberTrait.PLANNED_ONLY)
        && member.codec().isWrappedIn(Codec.Wrapper.SENSITIVE)) {
      // The host has no value for it, and asks that it be left as it is.
      Object withheld = new DecodedWrappers.Withheld<>(path);
      return member.codec() instanceof Codec.Wrapped outermost
              && outermost.wrapper() == Codec.Wrapper.OPTIONAL
          ? Optional.of(withheld)
          : withheld;
    }
    NestedRecords nest = member.nest();
    return nest == null || nest.isSingle()
        ? decode(member.codec(), value, config, path)
        : nested(member.codec(), nest, value, config, path);
  }

  private static Object nested(
      Codec codec, NestedRecords nest, Value value, Value config, Path path) {
    if (codec instanceof Codec.Wrapped wrapped) {
      Supplier<Object> inner = () -> nested(wrapped.inner(), nest, value, config, path);
      return wrap(wrapped, value, !config.isNull(), path, inner);
    }
    return value.isPresent()
        ? collect((Codec.Many) codec, value, path, nest.inPartial(value, config))
        : decode(codec, value, config, path);
  }

  private static Object collect(
      Codec.Many codec, Value value, Path path, NestedRecords.Partners configs) {
    Map<Object, Object> entries = new LinkedHashMap<>();
    List<Object> elements = new ArrayList<>();
    Parts.forEach(
        value,
        (step, part) -> {
          Object element = decode(codec.element(), part, configs.of(step, part), path.then(step));
          if (step instanceof Path.Key key) {
            entries.put(key(codec, key.key(), path), element);
          } else {
            elements.add(element);
          }
        });
    return switch (codec.nesting()) {
      case MAP ->
          codec.isSorted()
              ? Collections.unmodifiableSortedMap(new TreeMap<>(entries))
              : Collections.unmodifiableMap(entries);
      case SET ->
          codec.isSorted()
              ? sorted(codec, value, elements, path)
              : Collections.unmodifiableSet(new LinkedHashSet<>(elements));
      default -> Collections.unmodifiableList(elements);
    };
  }

  /** A key of the map at {@code path}. */
  public static Object key(Codec.Many map, String key, Path path) {
    try {
      return map.key().read().apply(Value.of(key));
    } catch (ValueException refusal) {
      throw new ValueException(path, "has a key that " + refusal.getMessage());
    }
  }

  private static SortedSet<Object> sorted(
      Codec.Many codec, Value set, List<Object> elements, Path path) {
    SortedSet<Object> sorted = new TreeSet<>(elements);
    if (sorted.size() < ((Set<?>) Meanings.of(codec, set)).size()) {
      throw new ValueException(path, "has different members that sort as one");
    }
    return Collections.unmodifiableSortedSet(sorted);
  }
}
