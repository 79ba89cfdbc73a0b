package dev.tenon.sdk.internal.planning;

import dev.tenon.proto.internal.lifecycle.Problem;
import dev.tenon.proto.internal.lifecycle.ResultConsistency;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.sdk.internal.binding.Encoder;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.MemberTrait;
import dev.tenon.sdk.internal.binding.NestedRecords;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the author's code returned, made ready for the host: the unchanged and the withheld are
 * filled in, and what means the same as before is spelled as before.
 */
public final class HandlerResult {
  private enum Basis {
    /** The result must keep a plan's promises. */
    PLAN,
    /** The result may differ from what was there. */
    STATE,
    /** The result adjusts a plan, and may leave unknown what is. */
    PROPOSAL
  }

  private final Basis basis;
  private final List<Problem> problems = new ArrayList<>();
  private final Map<Path, String> cures = new HashMap<>();
  private final Value value;

  private HandlerResult(
      Basis basis, RecordSchema shape, Value before, Value result, List<Problem> earlier) {
    this.basis = basis;
    problems.addAll(earlier);
    value = settle(shape, before, result, Path.ROOT);
  }

  /** The result of a create, an update or a lookup, which is checked against its plan. */
  public static HandlerResult ofPlan(RecordSchema shape, Value planned, @Nullable Object result) {
    HandlerResult outcome = of(Basis.PLAN, shape, planned, result);
    if (outcome.problems.isEmpty()) {
      Value promised = shape.type().equals(planned.type()) ? planned : ownPart(shape, planned);
      outcome.problems.addAll(ResultConsistency.check(shape.block(), promised, outcome.value));
    }
    outcome.problems.replaceAll(outcome::withCure);
    return outcome;
  }

  /** The result of a read, an import or an upgrade, or a checkpoint. {@code prior} may be null. */
  public static HandlerResult ofState(RecordSchema shape, Value prior, @Nullable Object result) {
    return of(Basis.STATE, shape, prior, result);
  }

  /** A plan, with one member as the author's hook would have it. */
  public static HandlerResult ofProposal(
      RecordSchema shape, Value planned, Member member, Object proposed) {
    Encoder encoder = new Encoder();
    Value part = encoder.encode(member.codec(), proposed, Path.of(member.name()));
    Value result = Parts.update(planned, Path.of(member.name()), old -> part);
    return new HandlerResult(Basis.PROPOSAL, shape, planned, result, encoder.problems());
  }

  private static HandlerResult of(
      Basis basis, RecordSchema shape, Value before, @Nullable Object result) {
    Encoder encoder = new Encoder();
    Value encoded = encoder.encode(shape, result, Path.ROOT);
    return new HandlerResult(basis, shape, before, encoded, encoder.problems());
  }

  private static Value ownPart(RecordSchema shape, Value object) {
    Map<String, Value> entries = new HashMap<>(object.entries());
    entries.keySet().retainAll(shape.block().type().attributes().keySet());
    return Value.object(entries);
  }

  /** Fit to be saved even if there are problems. */
  public Value value() {
    return value;
  }

  public List<Problem> problems() {
    return problems;
  }

  private Value settle(RecordSchema shape, Value before, Value result, Path path) {
    return shape.map(
        result, (member, part) -> settle(member, member.in(before), before, part, path));
  }

  private Value settle(Member member, Value before, Value outer, Value result, Path outerPath) {
    if (member.has(MemberTrait.WRITE_ONLY)) {
      return member.nullValue();
    }
    if (!result.isKnown() && !before.isKnown() && basis != Basis.PROPOSAL) {
      if (basis == Basis.PLAN && before.refinements().notNull()) {
        problems.add(
            new Problem(outerPath.attribute(member.name()), "the result gives it no value"));
      }
      return member.nullValue();
    }
    if (!result.isKnown() || standsAsBefore(member, before, outer, result)) {
      return basis == Basis.STATE ? Parts.unknownAsNull(before) : before;
    }
    if (basis == Basis.PLAN && outer.isPresent() && before.isNull() && !result.isNull()) {
      cureForOmitted(member, result)
          .ifPresent(it -> cures.put(outerPath.attribute(member.name()), it));
    }
    NestedRecords nest = member.nest();
    if (nest == null || result.isNull()) {
      return member.meansTheSame(before, result) ? before : result;
    }
    Path path = outerPath.attribute(member.name());
    if (nest.isSingle()) {
      return settle(nest.shape(), before, result, path);
    }
    NestedRecords.Partners befores = nest.inPartial(result, before);
    return Parts.map(
        result,
        (step, one) -> {
          Path at = member.has(MemberTrait.SENSITIVE) ? path : path.then(nest.shown(step, one));
          Value partner = befores.of(step, one);
          Value settled = settle(nest.shape(), partner, one, at);
          if (nest.isSet() && !member.has(MemberTrait.SENSITIVE)) {
            checkMember(nest.shape(), partner, settled, at);
          }
          return settled;
        });
  }

  /** For a service that has a value where the user left an Optional out. */
  private static Optional<String> cureForOmitted(Member member, Value result) {
    if (member.has(MemberTrait.COMPUTED) || member.has(MemberTrait.BLOCK)) {
      return Optional.empty();
    }
    String zero = member.has(MemberTrait.SENSITIVE) ? null : zero(result);
    return Optional.of(
        zero == null
            ? "If the service chooses what users leave out, declare "
                + member
                + " as an OptionalComputed"
            : "If the service answers so for what users leave out, declare %s with @Default(\"%s\") and without Optional"
                .formatted(member, zero));
  }

  /** An empty value, as a default writes it; null for any other. */
  private static @Nullable String zero(Value value) {
    if (value.hasElements()) {
      return value.elements().isEmpty() ? "[]" : null;
    }
    if (value.hasEntries()) {
      return value.entries().isEmpty() ? "{}" : null;
    }
    if (value.equals(Value.of(0)) || value.equals(Value.of(false))) {
      return value.toString();
    }
    return value.equals(Value.of("")) ? "" : null;
  }

  private Problem withCure(Problem problem) {
    String cure = cures.get(problem.path());
    return cure == null ? problem : new Problem(problem.path(), problem.message() + ". " + cure);
  }

  private boolean standsAsBefore(Member member, Value before, Value outer, Value result) {
    if (result.isNull() && member.has(MemberTrait.REQUIRED) && before.isWhollyKnown()) {
      // The encoder has refused it. Saved as null, it would make the object unreadable for good.
      return true;
    }
    if (basis != Basis.PLAN) {
      return member.has(MemberTrait.PLANNED_ONLY) && result.isNull();
    }
    // A plan cannot foresee an update that only sends an unstored value again. The next read will
    // find what that changed.
    boolean unforeseen =
        member.has(MemberTrait.CHANGES_ON_UPDATE)
            && !member.has(MemberTrait.CONFIGURABLE)
            && before.isKnown();
    boolean notStored = member.has(MemberTrait.MAY_GO_UNSTORED) && before.isNull();
    return outer.isPresent() && (member.has(MemberTrait.PLANNED_ONLY) || notStored || unforeseen);
  }

  /** The check of the whole can say only that a set differs; with the pairs, this says where. */
  private void checkMember(RecordSchema shape, Value planned, Value settled, Path at) {
    if (basis == Basis.PLAN && planned.isPresent() && problems.isEmpty()) {
      for (Problem problem : ResultConsistency.check(shape.block(), planned, settled)) {
        problems.add(new Problem(at.then(problem.path()), problem.message()));
      }
    }
  }
}
