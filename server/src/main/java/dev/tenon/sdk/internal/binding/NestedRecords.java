package dev.tenon.sdk.internal.binding;

import dev.tenon.proto.internal.lifecycle.SetPairing;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The records of a nested block or a nested attribute, and how they are arranged. */
public record NestedRecords(RecordSchema shape, Nested schema) {
  /** Finds the object on another side that stands for the same thing as one on this side. */
  @FunctionalInterface
  public interface Partners {
    /** A null value if there is none. */
    Value of(Path.Step step, Value object);
  }

  public boolean isSingle() {
    return schema.nesting() == Nesting.SINGLE || schema.nesting() == Nesting.GROUP;
  }

  public boolean isSet() {
    return schema.nesting() == Nesting.SET;
  }

  /** Replaces each object. */
  public Value map(Value value, UnaryOperator<Value> replace) {
    return isSingle() ? replace.apply(value) : Parts.map(value, (step, one) -> replace.apply(one));
  }

  /** For each object of {@code partial}, which may leave computed values out, the full one. */
  public Partners inFull(Value partial, Value full) {
    return partners(partial, full, true);
  }

  /** For each object of {@code full}, the one of {@code partial} that it completes. */
  public Partners inPartial(Value full, Value partial) {
    return partners(partial, full, false);
  }

  /** The step to an object in messages: a member of a keyed set goes by its key. */
  public Path.Step shown(Path.Step step, Value object) {
    if (shape.keys().isEmpty() || !isSet()) {
      return step;
    }
    return SetPairing.key(
            shape.keys(), object.hasEntries() ? shape.map(object, Member::orDefault) : object)
        .map(key -> key.stream().map(NestedRecords::keyText).collect(Collectors.joining(", ")))
        .<Path.Step>map(Path.Key::new)
        .orElse(step);
  }

  private static String keyText(Value key) {
    return key.isPresent() && key.type().equals(Type.STRING) ? key.asString() : key.toString();
  }

  private Partners partners(Value partial, Value full, boolean fromPartial) {
    Value none = Value.nullOf(shape.type());
    if (!partial.isPresent() || !full.isPresent()) {
      return (step, object) -> none;
    }
    if (!isSet()) {
      Value other = fromPartial ? full : partial;
      return (step, object) -> Objects.requireNonNullElse(Parts.at(other, step), none);
    }
    IdentityHashMap<Value, Value> originals = new IdentityHashMap<>();
    IdentityHashMap<Value, Value> partners = new IdentityHashMap<>();
    Map<List<Object>, Value> spellings = new HashMap<>();
    for (SetPairing.Pair pair :
        SetPairing.pairConfigured(
            schema, views(full, originals, spellings), views(partial, originals, spellings))) {
      if (pair.before() != null && pair.after() != null) {
        partners.put(
            originals.get(fromPartial ? pair.after() : pair.before()),
            originals.get(fromPartial ? pair.before() : pair.after()));
      }
    }
    return (step, object) -> partners.getOrDefault(object, none);
  }

  private List<Value> views(
      Value set, IdentityHashMap<Value, Value> originals, Map<List<Object>, Value> spellings) {
    List<Value> views = new ArrayList<>();
    for (Value member : set.elements()) {
      if (member.isPresent()) {
        Value view = comparable(member, spellings);
        originals.put(view, member);
        views.add(view);
      }
    }
    return views;
  }

  /**
   * An object without the differences that must not keep it from its partner. Each meaning takes
   * the spelling in which it was first met.
   */
  private Value comparable(Value object, Map<List<Object>, Value> spellings) {
    return shape.map(
        object,
        (member, value) -> {
          if (member.has(MemberTrait.MAY_GO_UNSTORED)
              || (member.has(MemberTrait.COMPUTED) && !value.isKnown())) {
            return member.nullValue();
          }
          NestedRecords inner = member.nest();
          Value written = member.orDefault(value);
          if (inner != null) {
            return inner.map(written, one -> inner.comparable(one, spellings));
          }
          return member.has(MemberTrait.SPELLINGS) && written.isWhollyKnown()
              ? spellings.computeIfAbsent(List.of(member, member.meaning(written)), it -> written)
              : written;
        });
  }
}
