package dev.tenon.sdk.internal.constraint;

import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.MemberTrait;
import dev.tenon.sdk.internal.binding.NestedRecords;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A component named by a rule, perhaps inside nested records. */
record Reference(List<Member> members) {
  /** Whether a component is set. Of two answers, the later constant wins. */
  enum State {
    UNSET,
    UNKNOWN,
    SET
  }

  /** Finds a dotted path of Java names; empty after a mistake, which {@code refuse} is told. */
  static Optional<Reference> resolve(RecordSchema root, String dotted, Consumer<String> refuse) {
    List<Member> members = new ArrayList<>();
    RecordSchema shape = root;
    for (String name : dotted.split("\\.", -1)) {
      if (shape == null) {
        refuse.accept("\"" + dotted + "\", which leads into something that is not a record.");
        return Optional.empty();
      }
      Member member = shape.component(name).orElse(null);
      if (member == null || !member.has(MemberTrait.CONFIGURABLE)) {
        refuse.accept(
            member == null
                ? shape.noSuchComponent(name)
                : "\"" + name + "\", which users cannot set.");
        return Optional.empty();
      }
      members.add(member);
      NestedRecords nest = member.nest();
      shape = nest == null ? null : nest.shape();
    }
    return Optional.of(new Reference(members));
  }

  /** Through a collection, it is set if it is in any element. */
  State stateIn(Value object) {
    return state(object, 0);
  }

  private State state(Value object, int depth) {
    Member member = members.get(depth);
    Value value = object.isKnown() ? member.in(object) : object;
    NestedRecords nest = member.nest();
    if (nest == null || depth == members.size() - 1 || !value.isPresent()) {
      State own = state(member, value);
      return !value.isKnown() && (!object.isKnown() || depth < members.size() - 1)
          ? State.UNKNOWN
          : own;
    }
    Collection<Value> inner = nest.isSingle() ? List.of(value) : Parts.of(value);
    return greatest(inner.stream().map(element -> state(element, depth + 1)));
  }

  /** Blocks cannot be null, so theirs are unset when nothing is written. */
  private static State state(Member member, Value value) {
    NestedRecords nest = member.nest();
    if (!value.isKnown()) {
      return value.refinements().notNull() && !member.has(MemberTrait.BLOCK)
          ? State.SET
          : State.UNKNOWN;
    }
    if (value.isNull()) {
      return State.UNSET;
    }
    if (nest == null
        || !member.has(MemberTrait.BLOCK)
        || nest.schema().nesting() == Nesting.SINGLE) {
      return State.SET;
    }
    if (nest.isSingle()) {
      return greatest(nest.shape().members().stream().map(inner -> state(inner, inner.in(value))));
    }
    boolean isEmpty = value.hasEntries() ? value.entries().isEmpty() : value.elements().isEmpty();
    return isEmpty ? State.UNSET : State.SET;
  }

  private static State greatest(Stream<State> states) {
    return states.max(Comparator.naturalOrder()).orElse(State.UNSET);
  }

  @Override
  public String toString() {
    return members.stream().map(Member::name).collect(Collectors.joining("."));
  }
}
