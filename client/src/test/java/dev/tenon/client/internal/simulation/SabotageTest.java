package dev.tenon.client.internal.simulation;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import com.google.common.collect.Maps;
import com.google.common.reflect.Reflection;
import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.address.Target;
import dev.tenon.client.internal.host.Providers;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.Cause;
import dev.tenon.client.internal.plan.Explanation;
import dev.tenon.client.internal.plan.Influence;
import dev.tenon.client.internal.plan.Place;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.PlanOptions;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.simulation.model.BlueprintText;
import dev.tenon.client.internal.simulation.model.Feature;
import dev.tenon.client.internal.simulation.world.Trace;
import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.state.StateSink;
import dev.tenon.client.internal.state.StoredObject;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each fault is put in at a seam, and the law that guards against it must object. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SabotageTest {
  private static final int MOST_SEEDS = 500;
  private static final Object NOTHING_RECORDED = completedFuture(null);

  static Stream<Arguments> faults() {
    return Stream.of(
        argumentSet(
            "a destroy takes a missing key for its block",
            "OnlyWhatIsTargeted",
            Set.of(Feature.DESTROY, Feature.TARGETS, Feature.COUNT),
            destroyIgnoringKeys()),
        argumentSet(
            "an apply drops outputs unseen",
            "OnlyWhatWasShown",
            Set.of(),
            sinkWith("finish", sink -> sink.finish(Map.of(), List.of()))),
        argumentSet(
            "an ignored attribute plans an update",
            "JustifiedPlan",
            Set.of(Feature.IGNORE_CHANGES),
            replacing("ignore_changes.*", "")),
        argumentSet(
            "a trigger does not fire",
            "JustifiedPlan",
            Set.of(Feature.TRIGGERS),
            replacing("replace_triggered_by.*", "")),
        argumentSet(
            "a misspelt trigger is accepted",
            "OnlyExpectedErrors",
            Set.of(Feature.TRIGGERS, Feature.MISTAKES),
            replacing(BlueprintText.MISSPELLING, "soft")),
        argumentSet(
            "no cause is named", "TrueCauses", Set.of(), blaming((starts, plan) -> List.of())),
        argumentSet(
            "only the first cause is named",
            "TrueCauses",
            Set.of(),
            blaming((starts, plan) -> starts.subList(0, 1))),
        argumentSet(
            "every change of its own is named as a cause",
            "TrueCauses",
            Set.of(),
            blaming(
                (starts, plan) ->
                    plan.changes().stream()
                        .filter(
                            change ->
                                change.action() != Action.NO_OP
                                    && plan.explanationOf(change).startsHereToo())
                        .map(ResourceChange::instance)
                        .toList())),
        argumentSet(
            "a move is lost",
            "JustifiedPlan",
            Set.of(Feature.MOVED),
            replacing("(?s)moved \\{.*?\\n *}", "")),
        argumentSet(
            "destroys lose their order",
            "UsersGoFirst",
            Set.of(),
            storedAs(object -> object.withDependencies(List.of()))),
        argumentSet(
            "skip_destroy is ignored",
            "JustifiedPlan",
            Set.of(Feature.SKIP_DESTROY),
            storedAs(SabotageTest::withoutSkipDestroy)),
        argumentSet(
            "a deferred object is rewritten",
            "DeferredWorkWaits",
            Set.of(Feature.DEFERRAL),
            storedAs(object -> object.withPrivateData(new byte[object.privateData().length + 1]))),
        argumentSet(
            "TF_ENCRYPTION is ignored",
            "NothingInClear",
            Set.of(Feature.ENCRYPTION),
            withoutEnvironment()),
        argumentSet(
            "a resource ignores its alias",
            "RightAccount",
            Set.of(Feature.ALIASES),
            replacing("provider = .*", "")),
        argumentSet(
            "a function ignores its alias",
            "JustifiedPlan",
            Set.of(Feature.ALIASES, Feature.FUNCTIONS),
            replacing("::\\w+::account", "::account")),
        argumentSet(
            "the plan's process is never ended",
            "OneProcessEach",
            Set.of(Feature.PAUSES),
            neverReleasing()),
        argumentSet(
            "steps are not journaled",
            "NoLostWork",
            Set.of(Feature.KILLS),
            sinkWith("record", sink -> NOTHING_RECORDED)));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aLawFindsIt(String law, Set<Feature> needed, Sabotage sabotage) {
    Predicate<Violation> ofLaw = found -> found.law().equals(law);
    Optional<Script> failing =
        LongStream.rangeClosed(1, MOST_SEEDS)
            .mapToObj(Script::of)
            .filter(script -> script.features().containsAll(needed))
            .filter(script -> breaks(script, sabotage, ofLaw))
            .findFirst();

    assertThat(failing).isPresent();
    assertThat(breaks(failing.get(), Sabotage.NONE, ofLaw)).as("without the fault").isFalse();
  }

  @Test
  void aFailingRunShrinksToAFewActs() {
    Sabotage sabotage = storedAs(object -> object.withDependencies(List.of()));
    Predicate<Script> fails =
        script -> breaks(script, sabotage, found -> found.law().equals("UsersGoFirst"));
    Script whole =
        LongStream.rangeClosed(1, MOST_SEEDS)
            .mapToObj(Script::of)
            .filter(fails)
            .findFirst()
            .orElseThrow();

    Script least = Shrinker.shrink(whole, fails);

    assertThat(least).matches(fails);
    assertThat(least.acts()).hasSizeLessThan(whole.acts().size() / 3);
  }

  private static boolean breaks(Script script, Sabotage sabotage, Predicate<Violation> counts) {
    return Simulation.play(script, sabotage, counts, new Trace(false)).isPresent();
  }

  private static Sabotage replacing(String pattern, String replacement) {
    return new Sabotage() {
      @Override
      public SortedMap<String, String> files(SortedMap<String, String> files) {
        return Maps.transformValues(files, text -> text.replaceAll(pattern, replacement));
      }
    };
  }

  private static Sabotage blaming(
      BiFunction<List<ResourceInstance>, Plan, List<ResourceInstance>> instead) {
    return new Sabotage() {
      @Override
      public Explanation explanation(Explanation found, Plan plan) {
        List<Cause> causes =
            (found.causes().isEmpty()
                    ? List.<ResourceInstance>of()
                    : instead.apply(List.copyOf(found.causedBy()), plan))
                .stream()
                    .map(
                        start ->
                            new Cause(
                                Cause.Way.USES,
                                "",
                                true,
                                Influence.startingAt(new Place(start, ""))))
                    .toList();
        return new Explanation(causes, causes.isEmpty() || found.startsHereToo());
      }
    };
  }

  private static Sabotage storedAs(UnaryOperator<StoredObject> change) {
    return new Sabotage() {
      @Override
      public State stateToPlan(State state) {
        return state.withObjects(Maps.transformValues(state.objects(), change::apply));
      }
    };
  }

  private static StoredObject withoutSkipDestroy(StoredObject object) {
    return object.withSkipDestroy(false);
  }

  private static Sabotage destroyIgnoringKeys() {
    return new Sabotage() {
      @Override
      public PlanOptions options(PlanOptions given) {
        List<Target> blocks =
            given.targets().stream()
                .map(target -> new Target(target.module(), target.resource(), InstanceKey.NONE))
                .toList();
        return given.mode() == PlanMode.DESTROY
            ? new PlanOptions(
                    PlanMode.DESTROY, true, blocks, given.excludes(), List.of(), List.of(), false)
                .allowingDeferral(given.allowDeferral())
            : given;
      }
    };
  }

  private static Sabotage withoutEnvironment() {
    return new Sabotage() {
      @Override
      public Map<String, String> environment(Map<String, String> environment) {
        return Map.of();
      }
    };
  }

  private static Sabotage neverReleasing() {
    return new Sabotage() {
      @Override
      public Providers providers(Providers real) {
        return overriding(Providers.class, real, "release", any -> null);
      }
    };
  }

  private static Sabotage sinkWith(String method, Function<StateSink, ?> instead) {
    return new Sabotage() {
      @Override
      public StateSink sink(StateSink real) {
        return overriding(StateSink.class, real, method, instead);
      }
    };
  }

  private static <T> T overriding(Class<T> type, T real, String name, Function<T, ?> instead) {
    return Reflection.newProxy(
        type,
        (proxy, method, arguments) -> {
          try {
            return method.getName().equals(name)
                ? instead.apply(real)
                : method.invoke(real, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        });
  }
}
