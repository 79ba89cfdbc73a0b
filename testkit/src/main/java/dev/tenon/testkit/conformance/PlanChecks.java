package dev.tenon.testkit.conformance;

import com.google.common.collect.Sets;
import dev.tenon.proto.internal.lifecycle.LegacyValues;
import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.lifecycle.Problem;
import dev.tenon.proto.internal.lifecycle.ResultConsistency;
import dev.tenon.proto.internal.lifecycle.SchemaValues;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.Expansion;
import dev.tenon.proto.internal.provider.ProviderCapability;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.testkit.conformance.internal.Rule;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * The rules about planning one resource type. A prior state is made up from the plan to create.
 *
 * @param ready the provider is configured or has no settings, so that a crash is its own fault
 */
record PlanChecks(Probe probe, Session session, boolean ready) {
  static final Set<Rule> RULES =
      Sets.union(
          Rule.range(Rule.PLAN_ANSWERS, Rule.PLAN_DESTROY),
          EnumSet.of(
              Rule.CONSTRAINTS_STOCK_CORE,
              Rule.EXPLICIT_ZERO_KEPT,
              Rule.SET_KEEPS_COMPUTED,
              Rule.UNKNOWN_PLANNED,
              Rule.UNKNOWN_PLAN_HOLDS));

  /** On the SDK, these judge the author's hooks, and the others the annotations. */
  static final Set<Rule> RULES_FOR_HOOKS =
      Set.of(
          Rule.PLAN_ANSWERS,
          Rule.PLAN_KEEPS_CONFIG,
          Rule.PLAN_UPDATE_VALID,
          Rule.PLAN_REPEATABLE,
          Rule.PLAN_DESTROY,
          Rule.UNKNOWN_PLANNED,
          Rule.UNKNOWN_PLAN_HOLDS);

  void run() {
    List<Value> configs = probe.known();
    if (!probe.check(Rule.PLAN_ANSWERS, configs, this::answers)) {
      configs = List.of(probe.base());
    }
    probe.check(Rule.PLAN_KEEPS_CONFIG, configs, this::keepsConfig);
    probe.check(Rule.PLAN_WRITE_ONLY_NULL, configs, this::nullsWriteOnly);
    probe.check(Rule.PLAN_REPEATABLE, configs, this::repeats);
    probe.check(Rule.PLAN_UPDATE_VALID, configs, this::updateIsValid);
    probe.check(Rule.PLAN_REPLACE_PATHS, configs, this::replacePathsExist);
    if (session.schema().has(ProviderCapability.PLAN_DESTROY)) {
      probe.check(Rule.PLAN_DESTROY, List.of(probe.base()), this::destroys);
    }
    if (session.schema().has(ProviderCapability.EXPANSION)) {
      probe.check(Rule.CONSTRAINTS_STOCK_CORE, configs, this::refusesUnderStockCore);
    }
    probe.checkEach(Rule.EXPLICIT_ZERO_KEPT, this::keepsZero);
    probe.checkEach(Rule.SET_KEEPS_COMPUTED, this::keepsComputedInSet);
    probe.checkEach(Rule.UNKNOWN_PLANNED, this::plansUnknown);
    probe.checkEach(Rule.UNKNOWN_PLAN_HOLDS, this::holdsOnceKnown);
  }

  private Verdict answers(Value config) {
    if (!probe.validate(config).accepted()) {
      return Verdict.MOOT;
    }
    Answer<Results.Planned> plan = probe.plan(config);
    return plan.broke() && !ready ? Verdict.MOOT : Verdict.of(!plan.broke(), config, plan);
  }

  private Verdict keepsConfig(Value config) {
    if (!probe.plans(config) || probe.plan(config).result().legacy()) {
      return Verdict.MOOT;
    }
    Results.Planned plan = probe.plan(config).result();
    return Verdict.unless(subject().problems(subject().absent(), config, plan), config, plan);
  }

  private Verdict nullsWriteOnly(Value config) {
    if (subject().writeOnlyValuesIn(config).isEmpty() || !probe.plans(config)) {
      return Verdict.MOOT;
    }
    Value planned = planned(config);
    return Verdict.unless(subject().writeOnlyValuesIn(planned), config, planned);
  }

  private Verdict repeats(Value config) {
    if (!probe.plans(config)) {
      return Verdict.MOOT;
    }
    Answer<Results.Planned> again = probe.planAgain(subject().absent(), config);
    Object both = Display.phrase(probe.plan(config), "\nthen ", again);
    return again.hasResult()
        ? Verdict.unless(
            inconsistencies(planned(config), subject().planned(again.result())), config, both)
        : Verdict.of(false, config, both);
  }

  private Verdict updateIsValid(Value config) {
    return update(
        probe.base(),
        config,
        (prior, plan) ->
            plan.legacy()
                ? Verdict.MOOT
                : Verdict.unless(
                    subject().problems(prior, config, plan), change(prior, config), plan));
  }

  private Verdict replacePathsExist(Value config) {
    return update(
        probe.base(),
        config,
        (prior, plan) ->
            plan.requiresReplace().isEmpty()
                ? Verdict.MOOT
                : Verdict.of(
                    plan.requiresReplace().stream()
                        .allMatch(
                            path ->
                                Parts.at(prior, path) != null
                                    || Parts.at(plan.object().value(), path) != null),
                    change(prior, config),
                    Display.phrase("replace because of ", plan.requiresReplace())));
  }

  private Verdict destroys(Value config) {
    if (!probe.plans(config)) {
      return Verdict.MOOT;
    }
    Value prior = stateOf(config);
    Answer<Results.Planned> plan = probe.plan(prior, subject().absent());
    return plan.hasResult()
        ? Verdict.of(
            plan.result().object().value().isNull(), change(prior, subject().absent()), plan)
        : Verdict.MOOT;
  }

  private Verdict refusesUnderStockCore(Value config) {
    if (!probe.validate(config).refused()) {
      return Verdict.MOOT;
    }
    Answer<Void> valid = session.ask(subject().validating(config, Expansion.ABSENT, Context.STOCK));
    if (!valid.accepted()) {
      return valid.refused() ? Verdict.HOLDS : Verdict.MOOT;
    }
    Answer<Results.Planned> plan =
        session.ask(subject().planning(RemoteObject.of(subject().absent()), config, Context.STOCK));
    return plan.broke()
        ? Verdict.MOOT
        : Verdict.of(
            plan.refused(),
            config,
            Display.phrase(plan, "\nunder Tenon: ", probe.validate(config)));
  }

  private Verdict keepsZero(ArgumentPosition position, Value config) {
    Value zero = Examples.zero(position.type());
    if (!position.has(Attribute.Flag.COMPUTED) || !LegacyValues.isZero(zero)) {
      return Verdict.MOOT;
    }
    Value cleared = position.put(config, zero);
    return update(
        config,
        cleared,
        (prior, plan) -> {
          // The old SDK makes the id optional, but no provider means it to be set.
          if (plan.legacy() && position.toString().equals("id")) {
            return Verdict.MOOT;
          }
          List<Path> dropped =
              LegacyValues.droppedZeros(subject().block(), cleared, subject().planned(plan));
          return Verdict.unless(
              dropped.stream().map(path -> new Problem(path, "the zero was dropped")).toList(),
              change(prior, cleared),
              plan);
        });
  }

  private Verdict keepsComputedInSet(ArgumentPosition position, Value config) {
    return position.isSetWithComputedValues()
        ? SetGrowth.find(probe, position, config)
            .map(it -> keepsComputed(position, it))
            .orElse(Verdict.MOOT)
        : Verdict.MOOT;
  }

  private Verdict keepsComputed(ArgumentPosition position, SetGrowth growth) {
    return update(
        growth.before(),
        growth.after(),
        (prior, plan) -> {
          List<Value> after = Members.of(position.in(subject().planned(plan)));
          return !plan.requiresReplace().isEmpty() || after.isEmpty()
              ? Verdict.MOOT
              : Verdict.of(
                  Members.of(position.in(prior)).stream()
                      .allMatch(
                          old -> after.stream().anyMatch(now -> LooseEquality.same(old, now))),
                  change(prior, growth.after()),
                  plan);
        });
  }

  private Verdict plansUnknown(ArgumentPosition position, Value config) {
    Value vague = position.put(config, Value.unknown(position.type()));
    if (!probe.plans(config)
        || !probe.validate(vague).accepted()
        || keepsConfig(config) instanceof Verdict.Broken) {
      return Verdict.MOOT;
    }
    Answer<Results.Planned> plan = probe.plan(vague);
    return plan.hasResult()
        ? Verdict.unless(subject().problems(subject().absent(), vague, plan.result()), vague, plan)
        : plan.accepted() ? Verdict.MOOT : Verdict.of(false, vague, plan);
  }

  private Verdict holdsOnceKnown(ArgumentPosition position, Value config) {
    Value vague = position.put(config, Value.unknown(position.type()));
    if (plansUnknown(position, config) != Verdict.HOLDS
        || !probe.plans(vague)
        || repeats(config) != Verdict.HOLDS) {
      return Verdict.MOOT;
    }
    return Verdict.unless(
        inconsistencies(planned(vague), planned(config)),
        Display.phrase(vague, "\nthen ", position, " = ", position.in(config)),
        Display.phrase(probe.plan(vague), "\nthen ", probe.plan(config)));
  }

  /** Judges the plan from an object that was made with one configuration to another. */
  private Verdict update(Value from, Value to, BiFunction<Value, Results.Planned, Verdict> judge) {
    if (!probe.plans(from) || !probe.plans(to) || keepsConfig(to) instanceof Verdict.Broken) {
      return Verdict.MOOT;
    }
    Value prior = stateOf(from);
    // The made-up state may be one that the provider could never have written, so it may refuse.
    Answer<Results.Planned> plan = probe.plan(prior, to);
    return plan.hasResult() ? judge.apply(prior, plan.result()) : Verdict.MOOT;
  }

  private List<Problem> inconsistencies(Value first, Value second) {
    return ResultConsistency.check(subject().block(), first, second);
  }

  private Value stateOf(Value config) {
    return SchemaValues.nullWriteOnly(subject().block(), Examples.settle(planned(config)));
  }

  private Value planned(Value config) {
    return subject().planned(probe.plan(config).result());
  }

  private static Object change(Value prior, Value config) {
    return Display.phrase("prior  ", prior, "\nconfig ", config);
  }

  private Subject subject() {
    return probe.subject();
  }
}
