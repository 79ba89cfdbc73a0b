package dev.tenon.sdk.internal.planning;

import dev.tenon.proto.internal.values.Parts;
import dev.tenon.sdk.ChangesOnUpdate;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.Mistakes;
import dev.tenon.sdk.internal.binding.Nest;
import dev.tenon.sdk.internal.binding.Shape;
import dev.tenon.sdk.internal.binding.Trait;
import dev.tenon.value.Path;
import dev.tenon.value.Refinements;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Works out a planned object from its configuration and what it was before. */
public final class Planner {
  private final Unstored unstored;

  public Planner(Unstored unstored) {
    this.unstored = unstored;
  }

  /** The plan of something that has no past: all that it computes is unknown. */
  public static Value fresh(Shape shape, Value config) {
    return new Planner(Unstored.NONE).plan(shape, Value.nullOf(shape.type()), config);
  }

  /** The unknown that stands for a member's computed value. */
  public static Value unknown(Member member) {
    return Value.unknown(
        member.codec().type(),
        member.has(Trait.NEVER_NULL) ? Refinements.NOT_NULL : Refinements.NONE);
  }

  /** {@code prior} is null for a new object. */
  public Value plan(Shape shape, Value prior, Value config) {
    Value planned = shape.map(config, (member, written) -> plan(member, prior, written));
    return afterChanges(shape, prior, config, planned, Set.of());
  }

  /** Makes unknown the computed values that the changes affect, but for those already settled. */
  public Value afterChanges(
      Shape shape, Value prior, Value config, Value planned, Set<Member> settled) {
    if (!prior.isPresent() || !unstored.differ(shape.members(), prior, planned)) {
      return planned;
    }
    return shape.map(
        planned,
        (member, value) -> {
          if (settled.contains(member) || !member.in(config).isNull()) {
            return value;
          }
          if (member.has(Trait.CHANGES_ON_UPDATE)) {
            return unstored.differ(inputsOf(member, shape), prior, planned)
                ? unknown(member)
                : value;
          }
          // It has been missing since an import or an upgrade, so an update may supply it.
          boolean missing =
              value.isNull() && member.has(Trait.NEVER_NULL) && !member.has(Trait.MAY_GO_UNSTORED);
          return missing ? Value.unknown(value.type()) : value;
        });
  }

  /** Refuses a {@link ChangesOnUpdate} that names no component, at any depth. */
  public static void checkDeclarations(Shape shape, Mistakes mistakes) {
    for (Member member : shape.members()) {
      for (String name : inputNames(member)) {
        if (shape.component(name).isEmpty()) {
          mistakes.add(member, "@ChangesOnUpdate names " + shape.noSuchComponent(name));
        }
      }
      Nest nest = member.nest();
      if (nest != null) {
        checkDeclarations(nest.shape(), mistakes);
      }
    }
  }

  private static List<String> inputNames(Member member) {
    ChangesOnUpdate mark = member.component().getAnnotation(ChangesOnUpdate.class);
    return mark == null ? List.of() : List.of(mark.value());
  }

  private static List<Member> inputsOf(Member member, Shape shape) {
    List<String> names = inputNames(member);
    return names.isEmpty()
        ? shape.members()
        : shape.members().stream().filter(input -> names.contains(input.javaName())).toList();
  }

  private Value plan(Member member, Value priorObject, Value written) {
    Value prior = member.in(priorObject);
    Value config = member.orDefault(written);
    if (member.has(Trait.WRITE_ONLY)) {
      return member.nullValue();
    }
    if (config.isNull() && member.has(Trait.COMPUTED)) {
      return priorObject.isPresent() ? prior : unknown(member);
    }
    Nest nest = member.nest();
    if (nest == null || !config.isPresent()) {
      return member.meansTheSame(prior, config) ? prior : config;
    }
    if (nest.isSingle()) {
      return plan(nest.shape(), prior, config);
    }
    Nest.Partners priors = nest.inFull(config, prior);
    return nest.isSet() && nest.shape().keys().isEmpty() && !config.isWhollyKnown()
        ? planUncertainSet(nest.shape(), prior, config, priors)
        : Parts.map(config, (step, one) -> plan(nest.shape(), priors.of(step, one), one));
  }

  /**
   * Likeness may pair otherwise once the unknowns are known, and the second plan must not
   * contradict the first. So a changed member keeps its computed values only if it has no rival.
   */
  private Value planUncertainSet(Shape shape, Value prior, Value config, Nest.Partners priors) {
    List<Value> members = new ArrayList<>();
    List<Value> changed = new ArrayList<>();
    Parts.forEach(
        config,
        (step, one) -> {
          Value partner = priors.of(step, one);
          Value planned = plan(shape, partner, one);
          if (partner.isPresent() && !unstored.differ(shape.members(), partner, planned)) {
            members.add(planned);
          } else {
            changed.add(one);
          }
        });
    boolean unrivalled =
        changed.size() == 1 && prior.isPresent() && prior.elements().size() == members.size() + 1;
    for (Value one : changed) {
      members.add(
          unrivalled ? plan(shape, priors.of(new Path.Member(one), one), one) : fresh(shape, one));
    }
    return Parts.withElements(config, members);
  }
}
