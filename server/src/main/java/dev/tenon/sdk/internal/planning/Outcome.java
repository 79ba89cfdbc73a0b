package dev.tenon.sdk.internal.planning;

import dev.tenon.proto.internal.lifecycle.Problem;
import dev.tenon.proto.internal.lifecycle.ResultConsistency;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.sdk.internal.binding.Encoder;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.Nest;
import dev.tenon.sdk.internal.binding.Shape;
import dev.tenon.sdk.internal.binding.Trait;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the author's code returned, made ready for the host: the unchanged and the withheld are
 * filled in, and what means the same as before is spelled as before.
 */
public final class Outcome {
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
  private final Value value;

  private Outcome(Basis basis, Shape shape, Value before, Value result, List<Problem> earlier) {
    this.basis = basis;
    problems.addAll(earlier);
    value = settle(shape, before, result, Path.ROOT);
  }

  /** The result of a create, an update or a lookup, which is checked against its plan. */
  public static Outcome ofPlan(Shape shape, Value planned, @Nullable Object result) {
    Outcome outcome = of(Basis.PLAN, shape, planned, result);
    if (outcome.problems.isEmpty()) {
      Value promised = shape.type().equals(planned.type()) ? planned : ownPart(shape, planned);
      outcome.problems.addAll(ResultConsistency.check(shape.block(), promised, outcome.value));
    }
    return outcome;
  }

  /** The result of a read, an import or an upgrade, or a checkpoint. {@code prior} may be null. */
  public static Outcome ofState(Shape shape, Value prior, @Nullable Object result) {
    return of(Basis.STATE, shape, prior, result);
  }

  /** A plan, with one member as the author's hook would have it. */
  public static Outcome ofProposal(Shape shape, Value planned, Member member, Object proposed) {
    Encoder encoder = new Encoder();
    Value part = encoder.encode(member.codec(), proposed, Path.of(member.name()));
    Value result = Parts.update(planned, Path.of(member.name()), old -> part);
    return new Outcome(Basis.PROPOSAL, shape, planned, result, encoder.problems());
  }

  private static Outcome of(Basis basis, Shape shape, Value before, @Nullable Object result) {
    Encoder encoder = new Encoder();
    Value encoded = encoder.encode(shape, result, Path.ROOT);
    return new Outcome(basis, shape, before, encoded, encoder.problems());
  }

  private static Value ownPart(Shape shape, Value object) {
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

  private Value settle(Shape shape, Value before, Value result, Path path) {
    return shape.map(
        result, (member, part) -> settle(member, member.in(before), before, part, path));
  }

  private Value settle(Member member, Value before, Value outer, Value result, Path outerPath) {
    if (member.has(Trait.WRITE_ONLY)) {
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
    Nest nest = member.nest();
    if (nest == null || result.isNull()) {
      return member.meansTheSame(before, result) ? before : result;
    }
    Path path = outerPath.attribute(member.name());
    if (nest.isSingle()) {
      return settle(nest.shape(), before, result, path);
    }
    Nest.Partners befores = nest.inPartial(result, before);
    return Parts.map(
        result,
        (step, one) -> {
          Path at = member.has(Trait.SENSITIVE) ? path : path.then(nest.shown(step, one));
          Value partner = befores.of(step, one);
          Value settled = settle(nest.shape(), partner, one, at);
          if (nest.isSet() && !member.has(Trait.SENSITIVE)) {
            checkMember(nest.shape(), partner, settled, at);
          }
          return settled;
        });
  }

  private boolean standsAsBefore(Member member, Value before, Value outer, Value result) {
    if (result.isNull() && member.has(Trait.REQUIRED) && before.isWhollyKnown()) {
      // The encoder has refused it. Saved as null, it would make the object unreadable for good.
      return true;
    }
    if (basis != Basis.PLAN) {
      return member.has(Trait.PLANNED_ONLY) && result.isNull();
    }
    // A plan cannot foresee an update that only sends an unstored value again. The next read will
    // find what that changed.
    boolean unforeseen =
        member.has(Trait.CHANGES_ON_UPDATE) && !member.has(Trait.CONFIGURABLE) && before.isKnown();
    boolean notStored = member.has(Trait.MAY_GO_UNSTORED) && before.isNull();
    return outer.isPresent() && (member.has(Trait.PLANNED_ONLY) || notStored || unforeseen);
  }

  /** The check of the whole can say only that a set differs; with the pairs, this says where. */
  private void checkMember(Shape shape, Value planned, Value settled, Path at) {
    if (basis == Basis.PLAN && planned.isPresent() && problems.isEmpty()) {
      for (Problem problem : ResultConsistency.check(shape.block(), planned, settled)) {
        problems.add(new Problem(at.then(problem.path()), problem.message()));
      }
    }
  }
}
