package dev.tenon.client.internal.engine.ordering;

import com.google.common.collect.ForwardingList;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.collect.Sets;
import dev.tenon.client.internal.address.ConfigNode;
import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.digraph.Digraph;
import dev.tenon.client.internal.engine.graph.ReferenceGraph;
import dev.tenon.client.internal.state.StoredObject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What state is to list as the dependencies of each block's objects. */
public final class DependencyLists {
  /**
   * State lists all of an object's dependencies, indirect ones too, which is quadratic in a chain.
   * Past this depth a list stops at the nearest blocks that have objects, whose lists lead on.
   */
  private static final int DEEPEST_FULL_LIST = 100;

  private final Digraph<ConfigNode> order;
  private final Predicate<ConfigResource> hasObjects;
  private final Set<ConfigNode> deep;
  private final Map<ConfigResource, List<ConfigResource>> lists = new HashMap<>();
  private final Interner<List<ConfigResource>> distinct = Interners.newStrongInterner();

  /** {@code hasObjects}: whether the block has managed instances. */
  public DependencyLists(ReferenceGraph graph, Predicate<ConfigResource> hasObjects) {
    this.order = graph.order();
    this.hasObjects = hasObjects;
    this.deep = order.deeperThan(DEEPEST_FULL_LIST, ConfigNode.OfResource.class::isInstance);
  }

  public List<ConfigResource> of(ConfigResource resource) {
    return lists.computeIfAbsent(resource, any -> distinct.intern(find(resource)));
  }

  /**
   * The same, found when it is first used. The lists of two modules with a {@code depends_on}
   * between them are quadratic, and a plan that is only shown needs none.
   */
  List<ConfigResource> onDemand(ConfigResource resource) {
    return new ForwardingList<>() {
      @Override
      protected List<ConfigResource> delegate() {
        return of(resource);
      }
    };
  }

  private List<ConfigResource> find(ConfigResource resource) {
    ConfigNode node = new ConfigNode.OfResource(resource);
    boolean full = !deep.contains(node);
    return ReferenceGraph.resourcesAmong(
        order.reach(
            order.prerequisites(node),
            other ->
                full
                    || !(other instanceof ConfigNode.OfResource block
                        && hasObjects.test(block.address()))));
  }

  /** The dependencies that these objects list, between their blocks. */
  public static Digraph<ConfigResource> stored(Map<ObjectAddress, StoredObject> objects) {
    Digraph<ConfigResource> stored = new Digraph<>();
    objects.forEach(
        (address, object) -> {
          if (!object.dependencies().isEmpty()) {
            ConfigResource block = address.instance().config();
            object.dependencies().stream()
                .filter(other -> !other.equals(block))
                .forEach(other -> stored.require(block, other));
          }
        });
    return stored;
  }

  /** Whether some of these objects may have lists that stop short. */
  public static boolean mayBeShort(Map<ObjectAddress, StoredObject> objects) {
    // An object whose list is full names all that its dependencies name. Many blocks have the
    // same list, so each pair of lists is compared once.
    Map<Set<ConfigResource>, Set<ConfigResource>> distinct = new HashMap<>();
    Map<ConfigResource, Set<ConfigResource>> listed = new HashMap<>();
    Set<ConfigResource> blocks = new HashSet<>();
    objects.forEach(
        (address, object) -> {
          if (!object.dependencies().isEmpty()) {
            ConfigResource block = address.instance().config();
            Set<ConfigResource> list = new HashSet<>(listed.getOrDefault(block, Set.of()));
            list.addAll(object.dependencies());
            list.remove(block);
            listed.put(block, distinct.computeIfAbsent(list, any -> list));
          }
        });
    listed.forEach(
        (block, list) -> {
          if (!list.isEmpty()) {
            blocks.add(block);
          }
        });
    distinct.keySet().forEach(blocks::addAll);
    return blocks.size() > DEEPEST_FULL_LIST
        && eachOnce(listed.values().stream())
            .anyMatch(
                list ->
                    !eachOnce(list.stream().map(listed::get).filter(Objects::nonNull))
                        .allMatch(list::containsAll));
  }

  private static Stream<Set<ConfigResource>> eachOnce(Stream<Set<ConfigResource>> lists) {
    Set<Set<ConfigResource>> seen = Sets.newIdentityHashSet();
    return lists.filter(seen::add);
  }
}
