package dev.tenon.client.internal.engine.planning;

import static java.util.stream.Collectors.joining;

import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.config.variables.GivenValue;
import dev.tenon.client.internal.engine.eval.Conditions;
import dev.tenon.client.internal.engine.eval.InstanceScope;
import dev.tenon.client.internal.engine.eval.Phase;
import dev.tenon.client.internal.engine.graph.Node;
import dev.tenon.client.internal.engine.graph.ReferenceGraph;
import dev.tenon.client.internal.engine.instance.BlockInstances;
import dev.tenon.client.internal.engine.instance.Environment;
import dev.tenon.client.internal.engine.instance.Pass;
import dev.tenon.client.internal.engine.providers.Subject;
import dev.tenon.client.internal.engine.schedule.Digraph;
import dev.tenon.client.internal.engine.schedule.Done;
import dev.tenon.client.internal.functions.FunctionContext;
import dev.tenon.client.internal.moves.Moves;
import dev.tenon.client.internal.moves.Removals;
import dev.tenon.client.internal.plan.OutputChange;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.PlanOptions;
import dev.tenon.client.internal.plan.Progress;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.state.CheckResult;
import dev.tenon.client.internal.state.ObjectChange;
import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.value.Value;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Makes one plan. */
public final class Planner {
  private final Environment environment;
  private final State state;
  private final PlanOptions options;
  private final Diagnostics diagnostics;
  private final Moves moves;
  private final Draft draft;
  private final Instant timestamp =
      Instant.now().truncatedTo(java.time.temporal.ChronoUnit.SECONDS);

  public Planner(
      Environment environment, State state, PlanOptions options, Diagnostics diagnostics) {
    this.environment = environment;
    this.state = state;
    this.options = options;
    this.diagnostics = diagnostics;
    moves = Moves.of(environment.configuration());
    Moves.Result moved =
        moves.apply(
            state.objects().keySet().stream().map(ObjectAddress::instance).distinct().toList());
    diagnostics.addAll(moved.warnings());
    draft = new Draft(state, moved.origins());
  }

  /** The stored objects, at the addresses that they have after the moves. */
  public Map<ObjectAddress, StoredObject> objects() {
    return draft.objects();
  }

  /** If there are errors, it is only a part. {@code withheld} variables stay out of it. */
  public Plan plan(
      ReferenceGraph graph,
      Map<String, GivenValue> given,
      Set<String> withheld,
      Progress progress) {
    Pass pass =
        pass(
            graph, options.mode() == PlanMode.NORMAL ? Phase.PLAN : Phase.INSPECT, given, progress);
    Selection selection = new Selection(graph, options, draft.objects());
    Planning planning =
        new Planning(
            pass,
            options,
            draft,
            selection,
            Removals.of(environment.configuration()),
            new Resends(options.resend()));
    refuseUnselectedMoves(selection);
    ResourceWalk walk = new ResourceWalk(planning);
    boolean complete = !diagnostics.hasErrors() && pass.run(order(graph, selection), walk::visit);
    if (complete) {
      new PlanReview(planning, walk.configured()).run(moves);
    }
    List<OutputChange> outputs = outputs(pass, selection, complete);
    List<ResourceChange> changes = draft.changes();
    List<CheckResult> checks =
        options.mode() == PlanMode.DESTROY
            ? Conditions.unchecked(environment.configuration())
            : pass.evaluation().conditions().results();
    SortedMap<String, Value> variables = new TreeMap<>();
    environment
        .configuration()
        .root()
        .variables()
        .forEach(
            (name, block) -> {
              GivenValue value = given.get(name);
              Value taken = value == null ? block.defaultValue() : value.value();
              if (taken != null && !withheld.contains(name)) {
                variables.put(name, taken);
              }
            });
    return new Plan(
        options,
        changes,
        draft.drift(),
        outputs,
        priorState(pass, outputs, checks),
        variables,
        withheld.stream().filter(given::containsKey).collect(Collectors.toCollection(TreeSet::new)),
        checks,
        RelevantAttributes.of(pass, changes, outputs),
        timestamp,
        !complete || diagnostics.hasErrors());
  }

  /** Finds one object as an import would, and returns the state with it. */
  public State withImported(
      ReferenceGraph graph,
      ResourceInstance instance,
      String id,
      Map<String, GivenValue> given,
      Progress progress) {
    ResourceBlock block = environment.configuration().resource(instance.config());
    if (block == null || !instance.isManaged()) {
      throw Diagnostic.error(
              "Resource address does not exist in the configuration",
              "Before importing into " + instance + ", write its resource block.")
          .exception();
    }
    if (state.current(instance) != null) {
      throw Diagnostic.error(
              "Resource already managed",
              "The state already has an object for "
                  + instance
                  + ". To import another, first remove it from the state.")
          .exception();
    }
    Pass pass = pass(graph, Phase.INSPECT, given, progress);
    Planning planning =
        new Planning(
            pass,
            options,
            draft,
            new Selection(graph, options, draft.objects()),
            Removals.of(environment.configuration()),
            new Resends(List.of()));
    ResourceWalk walk = new ResourceWalk(planning);
    Node target = new Node.OfResource(instance.config());
    ObjectAddress address = ObjectAddress.current(instance);
    pass.run(
        graph.among(graph.order().reach(List.of(target))),
        node ->
            !node.equals(target)
                ? walk.visit(node)
                : pass.connect(pass.subject(block, scopeOf(instance, block, pass)))
                    .thenCompose(
                        calls ->
                            planning
                                .refresher()
                                .adopt(calls, new ResourceChange.Importing(id, null, "")))
                    .thenApply(prior -> Done.DONE));
    diagnostics.throwIfErrors();
    StoredObject object = draft.objects().get(address);
    return object == null ? state : state.with(List.of(ObjectChange.put(address, object)));
  }

  /** The instance may be one that a count, not known from state alone, is yet to make. */
  private static InstanceScope scopeOf(ResourceInstance instance, ResourceBlock block, Pass pass) {
    InstanceScope scope = new BlockInstances(pass, instance.config(), block).scopes().get(instance);
    return scope == null ? pass.evaluation().detached(instance) : scope;
  }

  private Pass pass(
      ReferenceGraph graph, Phase phase, Map<String, GivenValue> given, Progress progress) {
    Pass pass =
        new Pass(
            environment,
            graph,
            phase,
            FunctionContext.forPlan(environment.directory(), timestamp),
            given,
            progress,
            diagnostics);
    pass.spellProvidersAs(state);
    return pass;
  }

  /** A destroy evaluates only what its objects need, so that the rest cannot stand in its way. */
  private Digraph<Node> order(ReferenceGraph graph, Selection selection) {
    if (options.mode() != PlanMode.DESTROY) {
      return selection.order();
    }
    return graph.among(
        graph
            .order()
            .reach(
                draft.objects().keySet().stream()
                    .map(ObjectAddress::instance)
                    .filter(instance -> instance.isManaged() && selection.includes(instance))
                    .map(instance -> new Node.OfResource(instance.config()))
                    .distinct()
                    .toList()));
  }

  private void refuseUnselectedMoves(Selection selection) {
    String left =
        draft.origins().keySet().stream()
            .filter(instance -> !selection.includes(instance))
            .sorted()
            .map(instance -> "\n  " + instance)
            .collect(joining());
    if (!left.isEmpty()) {
      diagnostics.add(
          Diagnostic.error(
              "Moved resource instances excluded by targeting",
              "These instances have moved, so the plan must include them:"
                  + left
                  + "\n\nChange -target or -exclude so that it does."));
    }
  }

  private List<OutputChange> outputs(Pass pass, Selection selection, boolean complete) {
    if (options.mode() == PlanMode.DESTROY) {
      return selection.isPartial() ? List.of() : Outputs.deletions(state);
    }
    return Outputs.changes(
        state,
        pass.evaluation().outputs(),
        environment.configuration().root(),
        complete && !selection.isPartial());
  }

  private State priorState(Pass pass, List<OutputChange> outputs, List<CheckResult> checks) {
    draft.objects().replaceAll((address, object) -> scrubbed(pass, address, object));
    State prior = state.withObjects(draft.objects()).withCheckResults(checks);
    return options.mode() == PlanMode.DESTROY
        ? prior
        : prior.withOutputs(
            Outputs.updated(
                state.outputs(), Outputs.valuesOf(outputs), environment.configuration().root()));
  }

  /**
   * A plan may be saved, so even an object that it leaves out must not hold what is in no_store.
   */
  private StoredObject scrubbed(Pass pass, ObjectAddress address, StoredObject object) {
    ResourceBlock block = environment.configuration().resource(address.instance().config());
    if (block == null || block.lifecycle().noStore().isEmpty()) {
      return object;
    }
    Subject subject = pass.subject(address, object.provider());
    return object.schemaVersion() != subject.schema().version()
        ? object
        : object.withValue(
            subject.unstored().mark(object.decode(subject.schema().block(), address.instance())),
            subject.schema());
  }
}
