package dev.tenon.client.internal.engine.planning;

import static java.util.stream.Collectors.toSet;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.ModuleConfig;
import dev.tenon.client.internal.engine.causes.Explainer;
import dev.tenon.client.internal.engine.eval.EvaluationMode;
import dev.tenon.client.internal.engine.graph.ReferenceGraph;
import dev.tenon.client.internal.engine.instance.Walk;
import dev.tenon.client.internal.engine.ordering.ApplyScope;
import dev.tenon.client.internal.engine.ordering.DependencyLists;
import dev.tenon.client.internal.engine.ordering.StepOrder;
import dev.tenon.client.internal.plan.DeferredWork;
import dev.tenon.client.internal.plan.Explanation;
import dev.tenon.client.internal.plan.OutputChange;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.plan.Steps;
import dev.tenon.client.internal.state.CheckResult;
import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.workdir.Listing;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes one plan. */
public final class Planner {
  private final CheckedConfiguration checked;
  private final MovedState start;
  private final PlanInputs inputs;
  private final EarlierRounds earlier;
  private final Diagnostics diagnostics;
  private final PlanGoal goal;
  private final PlanDraft draft;

  public Planner(
      CheckedConfiguration checked,
      MovedState start,
      PlanInputs inputs,
      EarlierRounds earlier,
      Diagnostics diagnostics) {
    this.earlier = earlier;
    this.checked = checked;
    this.start = start;
    this.inputs = inputs;
    this.diagnostics = diagnostics;
    this.goal = PlanGoal.of(inputs.options(), checked.graph(), start.objects());
    this.draft = new PlanDraft(start);
  }

  /** If there are errors, it is only a part, and has no steps. */
  public Plan plan(Function<EvaluationMode, Walk> walks) {
    Walk walk = walks.apply(goal.evaluationMode(checked.graph(), draft));
    ResendOptions resends = new ResendOptions(inputs.options().resend(), earlier.resent());
    ResourceWalk resources =
        new ResourceWalk(checked, goal, draft, resends, earlier, walk, diagnostics);
    Deferrals deferrals = resources.deferrals();
    refuseUnselectedMoves();
    boolean complete =
        !diagnostics.hasErrors() && walk.run(goal.selection().order(), resources::visit);
    List<DeferredWork> deferred = deferrals.isEmpty() ? List.of() : leaveOut(deferrals, walk);
    if (complete) {
      resends.reportUnmatched(
          ReferenceGraph.resourcesAmong(deferred.stream().map(DeferredWork::node).toList()),
          diagnostics);
      new PlanReview(goal, resources.configured(), deferrals, diagnostics)
          .run(start.moves(), checked.configuration(), walk.scopes());
    }
    Set<ConfigResource> occupied =
        resources.configured().stream()
            .filter(ResourceInstance::isManaged)
            .map(ResourceInstance::config)
            .collect(toSet());
    DependencyLists lists = new DependencyLists(checked.graph(), occupied::contains);
    StoredDependencies.update(draft, goal.selection(), checked.graph(), lists);
    Plan plan = assemble(walk, deferred, complete);
    if (!plan.isComplete()) {
      earlier.add(draft);
    }
    return plan.errored()
        ? plan
        : plan.withSteps(
            StepOrder.of(
                plan,
                checked.graph(),
                lists,
                goal.applyScope(plan, diagnostics)
                    .without(deferrals.wholeNodes(), plan.deferredDestroys()),
                diagnostics));
  }

  private List<DeferredWork> leaveOut(Deferrals deferrals, Walk walk) {
    DeferredObjects objects = new DeferredObjects(draft, deferrals, diagnostics);
    objects.restore(start, goal, walk.objects());
    List<DeferredWork> deferred =
        Stream.concat(deferrals.listed().stream(), objects.holdDestroys().stream())
            .sorted(DeferredWork.ORDER)
            .toList();
    new RoundHandOver(checked, draft).warn(deferred, diagnostics);
    return deferred;
  }

  /** For a plan of the first format, which did not hold its steps. */
  public static Plan withSteps(Plan plan, ReferenceGraph graph, Diagnostics diagnostics) {
    Set<ConfigResource> occupied =
        plan.changes().stream()
            .map(ResourceChange::instance)
            .filter(ResourceInstance::isManaged)
            .map(ResourceInstance::config)
            .collect(toSet());
    ApplyScope scope =
        PlanGoal.of(plan.options(), graph, plan.priorState().objects())
            .applyScope(plan, diagnostics);
    return plan.withSteps(
        StepOrder.of(
            plan, graph, new DependencyLists(graph, occupied::contains), scope, diagnostics));
  }

  private Plan assemble(Walk walk, List<DeferredWork> deferred, boolean complete) {
    State state = start.state();
    ModuleConfig root = checked.configuration().root();
    List<OutputChange> outputs =
        goal.outputs(state, walk.evaluation().outputs(), root, complete && deferred.isEmpty());
    List<ResourceChange> changes = draft.changes();
    List<CheckResult> checks = goal.checks(walk.evaluation().conditions());
    draft.objects().replaceAll(walk.objects()::scrubbed);
    boolean isSound = complete && !diagnostics.hasErrors();
    return new Plan(
        inputs.options(),
        changes,
        goal.drift(draft.drift()),
        outputs,
        state
            .withObjects(draft.objects())
            .withCheckResults(checks)
            .withOutputs(goal.startingOutputs(state, outputs, root)),
        inputs.variables(),
        inputs.withheldVariables(),
        checks,
        RelevantAttributes.of(checked.graph(), walk.scopes(), changes, outputs),
        isSound && inputs.options().mode() == PlanMode.NORMAL ? explain(changes, walk) : Map.of(),
        inputs.timestamp(),
        Steps.NONE,
        deferred,
        draft.unread(),
        !isSound);
  }

  /** The plan is right without its causes, so a fault here must not keep it from being used. */
  private Map<ResourceInstance, Explanation> explain(List<ResourceChange> changes, Walk walk) {
    try {
      return new Explainer(checked.configuration(), checked.graph(), checked.schemas())
          .explain(
              new DraftChanges(changes, draft, inputs.options(), earlier, walk.objects()),
              walk.scopes().root());
    } catch (RuntimeException | StackOverflowError fault) {
      diagnostics.add(
          Diagnostic.warning(
              Explainer.FAILURE,
              "The plan is complete, but does not say which of its changes cause which. This is a bug in Tenon: "
                  + fault.getClass().getSimpleName()
                  + " at "
                  + Arrays.stream(fault.getStackTrace()).limit(3).toList()
                  + "."));
      return Map.of();
    }
  }

  private void refuseUnselectedMoves() {
    List<ResourceInstance> left =
        draft.origins().keySet().stream()
            .filter(instance -> !goal.selection().includes(instance))
            .sorted()
            .toList();
    if (!left.isEmpty()) {
      diagnostics.add(
          Diagnostic.error(
              "Moved resource instances excluded by targeting",
              "These instances have moved, so the plan must include them:"
                  + Listing.of(left)
                  + "\n\nChange -target or -exclude so that it does."));
    }
  }
}
