package dev.tenon.client.internal.engine.applying;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.engine.graph.Node;
import dev.tenon.client.internal.engine.graph.ReferenceGraph;
import dev.tenon.client.internal.engine.planning.Selection;
import dev.tenon.client.internal.engine.schedule.Digraph;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The order of an apply. Writes follow the configuration. Destroys follow the dependencies in
 * state, dependents first, and come before the writes around them or, with create_before_destroy,
 * after.
 */
public final class StepOrder {
  /** How readily an edge is given up to break a cycle, from most to least. Others never are. */
  private enum Preference {
    BETWEEN_WRITE_AND_DESTROY,
    ACROSS_PROVIDERS,
    /** The configuration says so, but the objects may have been made the other way round. */
    CONFIGURED
  }

  private record Edge(Step later, Step earlier) {}

  private final Plan plan;
  private final ReferenceGraph graph;
  private final Digraph<Step> steps = new Digraph<>();
  private final Map<ConfigResource, Set<Step.Group>> groups = new LinkedHashMap<>();
  private final Map<Edge, Preference> preferences = new HashMap<>();

  private StepOrder(Plan plan, ReferenceGraph graph) {
    this.plan = plan;
    this.graph = graph;
    Digraph<Node> evaluated = evaluated();
    for (Node node : evaluated.nodes()) {
      Step visit = new Step.Visit(node);
      steps.add(visit);
      evaluated.prerequisites(node).forEach(earlier -> steps.require(visit, endOf(earlier)));
      if (node instanceof Node.OfResource) {
        steps.require(endOf(node), visit);
      }
    }
    plan.changes().forEach(this::addWrite);
    plan.changes().forEach(this::addDelete);
    groups.values().forEach(ofBlock -> ofBlock.forEach(this::orderGroup));
    breakCycles();
  }

  /** Throws if the steps have no order. */
  public static StepOrder of(Plan plan, ReferenceGraph graph) {
    return new StepOrder(plan, graph);
  }

  Digraph<Step> steps() {
    return steps;
  }

  /** A destroy evaluates only what its providers need, and a refresh nothing. */
  private Digraph<Node> evaluated() {
    if (plan.mode() == PlanMode.NORMAL) {
      Digraph<Node> selected =
          new Selection(graph, plan.options(), plan.priorState().objects()).order();
      return plan.options().targets().isEmpty() && plan.options().excludes().isEmpty()
          ? selected
          : graph.among(
              graph
                  .order()
                  .reach(
                      Stream.concat(selected.nodes().stream(), providersOfDeletes().stream())
                          .toList()));
    }
    return graph.among(graph.order().reach(providersOfDeletes()));
  }

  private List<Node> providersOfDeletes() {
    return plan.changes().stream()
        .filter(change -> change.action().deletes())
        .map(StepOrder::providerOf)
        .distinct()
        .toList();
  }

  private static Node providerOf(ResourceChange change) {
    return new Node.Provider(change.provider().withKey(InstanceKey.NONE));
  }

  private static Step endOf(Node node) {
    return node instanceof Node.OfResource resource
        ? new Step.Publish(resource.address())
        : new Step.Visit(node);
  }

  static boolean writes(ResourceChange change) {
    return change.action().creates()
        || change.action() == Action.UPDATE
        || change.action() == Action.READ;
  }

  private void addWrite(ResourceChange change) {
    if (writes(change)) {
      ConfigResource resource = change.instance().config();
      Step write = new Step.Write(change.instance());
      steps.require(write, new Step.Visit(new Node.OfResource(resource)));
      steps.require(new Step.Publish(resource), write);
      join(write, change, Step.Timing.WRITE);
    }
  }

  private void addDelete(ResourceChange change) {
    Step delete = new Step.Delete(change.address());
    if (change.action() == Action.FORGET) {
      steps.add(delete);
    }
    if (!change.action().deletes()) {
      return;
    }
    steps.require(delete, new Step.Visit(providerOf(change)));
    Step.Timing timing = timingOf(change);
    join(delete, change, timing);
    Step write = new Step.Write(change.instance());
    if (timing == Step.Timing.CLEARING) {
      steps.require(write, delete);
    } else if (steps.nodes().contains(write)) {
      steps.require(delete, write);
    }
  }

  private Step.Timing timingOf(ResourceChange change) {
    if (change.action() == Action.DELETE_THEN_CREATE) {
      return Step.Timing.CLEARING;
    }
    StoredObject stored = plan.priorState().objects().get(change.address());
    boolean late =
        change.action() == Action.CREATE_THEN_DELETE
            || change.address().isDeposed()
            || (stored != null && stored.createBeforeDestroy())
            || graph.createsBeforeDestroy(change.instance().config());
    return late ? Step.Timing.CLEANUP : Step.Timing.REMOVAL;
  }

  private void join(Step step, ResourceChange change, Step.Timing timing) {
    ConfigResource resource = change.instance().config();
    StoredObject stored =
        change.instance().isManaged() ? plan.priorState().objects().get(change.address()) : null;
    Step.Group group =
        new Step.Group(
            resource,
            timing,
            stored == null ? graph.dependencies(resource) : stored.dependencies(),
            change.provider());
    groups.computeIfAbsent(resource, any -> new LinkedHashSet<>()).add(group);
    steps.require(step, new Step.Gate(group, false));
    steps.require(new Step.Gate(group, true), step);
  }

  private void orderGroup(Step.Group dependent) {
    for (ConfigResource resource : dependent.dependencies()) {
      if (!resource.equals(dependent.resource())) {
        groups.getOrDefault(resource, Set.of()).forEach(dependency -> order(dependent, dependency));
      }
    }
    // A new instance often takes the name of one that goes, as when keys change.
    for (Step.Group sibling : requireNonNull(groups.get(dependent.resource()))) {
      if (dependent.timing() == Step.Timing.WRITE && sibling.timing() == Step.Timing.REMOVAL) {
        sequence(sibling, dependent, Preference.BETWEEN_WRITE_AND_DESTROY);
      }
    }
  }

  private void order(Step.Group dependent, Step.Group dependency) {
    boolean dependentWrites = dependent.timing() == Step.Timing.WRITE;
    if (dependentWrites != (dependency.timing() == Step.Timing.WRITE)) {
      Step.Group write = dependentWrites ? dependent : dependency;
      Step.Group destroy = dependentWrites ? dependency : dependent;
      boolean late = destroy.timing() == Step.Timing.CLEANUP;
      sequence(
          late ? write : destroy, late ? destroy : write, Preference.BETWEEN_WRITE_AND_DESTROY);
    } else if (!dependentWrites) {
      Preference configured =
          graph.dependencies(dependent.resource()).contains(dependency.resource())
              ? Preference.CONFIGURED
              : null;
      sequence(
          dependent,
          dependency,
          dependent.provider().equals(dependency.provider())
              ? configured
              : Preference.ACROSS_PROVIDERS);
    }
  }

  private void sequence(Step.Group first, Step.Group then, @Nullable Preference preference) {
    Edge edge = new Edge(new Step.Gate(then, false), new Step.Gate(first, true));
    steps.require(edge.later(), edge.earlier());
    if (preference != null) {
      preferences.put(edge, preference);
    }
  }

  private void breakCycles() {
    List<Set<Step>> tangles =
        plan.changes().stream().anyMatch(change -> change.action().deletes())
            ? steps.tangles()
            : List.of();
    while (!tangles.isEmpty()) {
      tangles.forEach(tangle -> breakCycle(steps.cycleIn(tangle)));
      tangles = steps.tangles();
    }
  }

  private void breakCycle(List<Step> cycle) {
    Edge weakest =
        IntStream.range(0, cycle.size())
            .mapToObj(i -> new Edge(cycle.get(i), cycle.get((i + 1) % cycle.size())))
            .filter(preferences::containsKey)
            .min(Comparator.comparing(edge -> requireNonNull(preferences.get(edge))))
            .orElseThrow(() -> noOrder(cycle));
    steps.release(weakest.later(), weakest.earlier());
  }

  private static DiagnosticException noOrder(List<Step> cycle) {
    String names =
        cycle.stream()
            .flatMap(
                step ->
                    step instanceof Step.Gate gate
                        ? Stream.of(gate.group().resource().toString())
                        : Stream.empty())
            .distinct()
            .collect(joining(", "));
    return Diagnostic.error(
            "Cycle: " + names,
            "By the dependencies in state, each of these must be destroyed before the next. Destroy one of them first, with -target.")
        .exception();
  }
}
