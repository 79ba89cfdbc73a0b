package dev.tenon.client.internal.engine.planning;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.address.Target;
import dev.tenon.client.internal.engine.graph.Node;
import dev.tenon.client.internal.engine.graph.ReferenceGraph;
import dev.tenon.client.internal.engine.schedule.Digraph;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.PlanOptions;
import dev.tenon.client.internal.state.StoredObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The part of a configuration and a state that {@code -target} and {@code -exclude} leave. */
public final class Selection {
  private final ReferenceGraph graph;
  private final PlanOptions options;
  private final Set<Node> resources = new LinkedHashSet<>();

  public Selection(
      ReferenceGraph graph, PlanOptions options, Map<ObjectAddress, StoredObject> stored) {
    this.graph = graph;
    this.options = options;
    graph.order().nodes().stream()
        .filter(Node.OfResource.class::isInstance)
        .forEach(resources::add);
    if (isPartial()) {
      narrow(
          options.mode() == PlanMode.DESTROY
              ? withStoredDependencies(stored).reversed()
              : graph.order());
    }
  }

  /** {@code needs} leads from a resource to those that must be acted on with it. */
  private void narrow(Digraph<Node> needs) {
    if (!options.targets().isEmpty()) {
      resources.retainAll(needs.reach(touchedBy(options.targets())));
      return;
    }
    Digraph<Node> neededBy = needs.reversed();
    List<Node> behind = new ArrayList<>();
    touchedBy(options.excludes()).forEach(node -> behind.addAll(neededBy.prerequisites(node)));
    resources.removeAll(neededBy.reach(behind));
    resources.removeIf(
        node ->
            options.excludes().stream()
                .anyMatch(target -> coversWhole(target, ((Node.OfResource) node).address())));
  }

  private static boolean coversWhole(Target target, ConfigResource block) {
    return target.touches(block)
        && target.key().equals(InstanceKey.NONE)
        && target.module().steps().stream().allMatch(step -> step.key().equals(InstanceKey.NONE));
  }

  private Digraph<Node> withStoredDependencies(Map<ObjectAddress, StoredObject> stored) {
    Digraph<Node> order = graph.among(graph.order().nodes());
    stored.forEach(
        (address, object) ->
            object
                .dependencies()
                .forEach(
                    other ->
                        order.require(
                            new Node.OfResource(address.instance().config()),
                            new Node.OfResource(other))));
    return order;
  }

  private List<Node> touchedBy(List<Target> targets) {
    return resources.stream()
        .filter(
            node ->
                targets.stream()
                    .anyMatch(target -> target.touches(((Node.OfResource) node).address())))
        .toList();
  }

  public boolean isPartial() {
    return !options.targets().isEmpty() || !options.excludes().isEmpty();
  }

  /** Of a block that a target names, only the named instances are in; of one it needs, all. */
  public boolean includes(ResourceInstance instance) {
    if (!isPartial()) {
      return true;
    }
    ConfigResource block = instance.config();
    List<Target> naming =
        options.targets().stream().filter(target -> target.touches(block)).toList();
    return resources.contains(new Node.OfResource(block))
        && (naming.isEmpty() || naming.stream().anyMatch(target -> target.contains(instance)))
        && options.excludes().stream().noneMatch(target -> target.contains(instance));
  }

  /**
   * The selected resources, the outputs and checks that follow from them alone, and their needs.
   */
  public Digraph<Node> order() {
    Digraph<Node> order = graph.order();
    if (!isPartial()) {
      return order;
    }
    Set<Node> fromSelected = new HashSet<>();
    Set<Node> fromOthers = new HashSet<>();
    List<Node> wanted = new ArrayList<>(resources);
    for (Node node : order.sorted()) {
      Set<Node> before = order.prerequisites(node);
      if (before.stream().anyMatch(fromOthers::contains)
          || (node instanceof Node.OfResource && !resources.contains(node))) {
        fromOthers.add(node);
      } else if (node instanceof Node.OfResource
          || before.stream().anyMatch(fromSelected::contains)) {
        fromSelected.add(node);
        if (node instanceof Node.Output || node instanceof Node.Check) {
          wanted.add(node);
        }
      }
    }
    return graph.among(order.reach(wanted));
  }
}
