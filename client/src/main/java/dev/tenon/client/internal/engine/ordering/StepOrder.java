package dev.tenon.client.internal.engine.ordering;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.tenon.client.internal.address.ConfigNode;
import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.engine.graph.ReferenceGraph;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.plan.Step;
import dev.tenon.client.internal.plan.Steps;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes the steps of a plan. Evaluation and writes follow the configuration, and destroys {@link
 * GroupOrder}.
 */
public final class StepOrder {
  private final Plan plan;
  private final ReferenceGraph references;
  private final DependencyLists lists;
  private final StepGraph graph = new StepGraph();
  private final GroupOrder groups;
  private final Handovers handovers;
  private final Map<ConfigNode, Integer> starts = new HashMap<>();
  private final Map<ConfigNode, Integer> ends = new HashMap<>();
  private final Map<ResourceInstance, Integer> writes = new HashMap<>();

  private final Map<ConfigNode, Boolean> followsResources = new HashMap<>();
  private final Map<ObjectAddress, Integer> deletes = new LinkedHashMap<>();

  private StepOrder(Plan plan, ReferenceGraph references, DependencyLists lists) {
    this.plan = plan;
    this.references = references;
    this.lists = lists;
    this.groups = new GroupOrder(graph, lists);
    this.handovers = new Handovers(graph, plan.changes());
  }

  /** {@code plan} has no steps yet. */
  public static Steps of(
      Plan plan,
      ReferenceGraph references,
      DependencyLists lists,
      ApplyScope scope,
      Diagnostics diagnostics) {
    StepOrder order = new StepOrder(plan, references, lists);
    Steps steps = order.build(scope);
    order.groups.warnOfConflicts(diagnostics);
    return steps;
  }

  private Steps build(ApplyScope scope) {
    List<ResourceChange> deleting =
        plan.changes().stream().filter(change -> change.action().deletes()).toList();
    Set<ConfigNode> wanted =
        new HashSet<>(
            references.order().reach(scope.evaluated(), node -> !scope.deferred().contains(node)));
    wanted.removeAll(scope.deferred());
    wanted.addAll(references.order().reach(deleting.stream().map(StepOrder::providerOf).toList()));
    addEvaluation(wanted);
    for (ResourceChange change : plan.changes()) {
      if (change.action().writes()) {
        addWrite(change, !deleting.isEmpty());
      }
    }
    plan.changes().forEach(this::addDelete);
    groups.orderListed();
    handovers.order();
    if (!deleting.isEmpty() && DependencyLists.mayBeShort(plan.priorState().objects())) {
      groups.orderIndirect(DependencyLists.stored(plan.priorState().objects()));
    }
    if (!scope.droppedData().isEmpty()) {
      int drop = graph.add(new Step.DropData(scope.droppedData()));
      deletes.values().forEach(delete -> graph.require(drop, delete));
    }
    return graph.finish(
        scope.heldBack().stream().filter(deletes::containsKey).map(deletes::get).collect(toSet()));
  }

  private void addEvaluation(Set<ConfigNode> wanted) {
    List<ConfigNode> nodes = references.order().nodes().stream().filter(wanted::contains).toList();
    for (ConfigNode node : nodes) {
      if (node instanceof ConfigNode.OfResource block) {
        ConfigResource resource = block.address();
        boolean managed = resource.resource().mode() == Resource.Mode.MANAGED;
        int expand =
            graph.add(
                new Step.Expand(
                    resource,
                    managed ? lists.onDemand(resource) : List.of(),
                    references.createsBeforeDestroy(resource)));
        int publish = graph.add(new Step.Publish(resource));
        graph.require(publish, expand);
        starts.put(node, expand);
        ends.put(node, publish);
      } else {
        int evaluate = graph.add(new Step.Evaluate(node));
        starts.put(node, evaluate);
        ends.put(node, evaluate);
      }
    }
    for (ConfigNode node : nodes) {
      references.order().prerequisites(node).stream()
          .filter(wanted::contains)
          .forEach(earlier -> graph.require(startOf(node), endOf(earlier)));
    }
  }

  private void addWrite(ResourceChange change, boolean amongDestroys) {
    ConfigNode block = new ConfigNode.OfResource(change.instance().config());
    int write = graph.add(new Step.Write(change.instance()));
    writes.put(change.instance(), write);

    graph.require(write, startOf(block));
    graph.require(endOf(block), write);
    if (amongDestroys) {
      join(write, change, StepGroup.Timing.WRITE);
    }
    if (change.action().creates()) {
      handovers.addCreate(write, change);
    }
  }

  private void addDelete(ResourceChange change) {
    if (change.action().forgets() || change.action().deletes()) {
      int delete = graph.add(new Step.Delete(change.address()));
      deletes.put(change.address(), delete);
      if (change.action().deletes()) {
        orderDestroy(delete, change);
      } else if (change.action().creates()) {
        // If no successor can be made, the old object stays in the state.
        graph.require(delete, requireNonNull(writes.get(change.instance())));
      }
    }
  }

  private void orderDestroy(int delete, ResourceChange change) {
    graph.require(delete, endOf(providerOf(change)));
    StepGroup.Timing timing = timingOf(change);
    join(delete, change, timing);
    if (timing != StepGroup.Timing.CLEANUP) {
      handovers.addDestroy(delete, change);
    }
    Integer write = writes.get(change.instance());
    if (write != null && timing == StepGroup.Timing.CLEARING) {
      graph.require(write, delete);
    } else if (write != null && change.address().isDeposed()) {
      // It goes sooner only if what it uses must make room for that write.
      graph.prefer(delete, write, StepGraph.Preference.WRITE_BEFORE_DESTROY);
    } else if (write != null) {
      graph.require(delete, write);
    }
  }

  private StepGroup.Timing timingOf(ResourceChange change) {
    if (change.action() == Action.DELETE_THEN_CREATE) {
      return StepGroup.Timing.CLEARING;
    }
    StoredObject stored = plan.priorState().objects().get(change.address());
    boolean late =
        change.action() == Action.CREATE_THEN_DELETE
            || change.address().isDeposed()
            || (stored != null && stored.createBeforeDestroy())
            || references.createsBeforeDestroy(change.instance().config());
    return late ? StepGroup.Timing.CLEANUP : StepGroup.Timing.REMOVAL;
  }

  private void join(int step, ResourceChange change, StepGroup.Timing timing) {
    ConfigResource resource = change.instance().config();
    StoredObject stored =
        change.instance().isManaged() ? plan.priorState().objects().get(change.address()) : null;
    groups.join(
        step,
        new StepGroup(
            resource,
            timing,
            stored == null ? lists.of(resource) : stored.dependencies(),
            change.address().isDeposed(),
            followsResources.computeIfAbsent(
                providerOf(change), any -> references.followsResources(change.provider()))));
  }

  private static ConfigNode providerOf(ResourceChange change) {
    return new ConfigNode.Provider(change.provider().withKey(InstanceKey.NONE));
  }

  private int startOf(ConfigNode node) {
    return requireNonNull(starts.get(node));
  }

  private int endOf(ConfigNode node) {
    return requireNonNull(ends.get(node));
  }
}
