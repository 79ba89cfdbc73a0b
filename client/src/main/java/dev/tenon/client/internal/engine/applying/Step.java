package dev.tenon.client.internal.engine.applying;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.engine.graph.Node;
import java.util.List;

/** One node of an apply. */
sealed interface Step {
  /**
   * Evaluates a node. For a resource that makes its instances, and deals with the unchanged ones.
   */
  record Visit(Node node) implements Step {}

  /** Lets references see a resource, all of whose instances have been written. */
  record Publish(ConfigResource resource) implements Step {}

  /** Creates, updates or reads. */
  record Write(ResourceInstance instance) implements Step {}

  /** Destroys or forgets the old object of a change. */
  record Delete(ObjectAddress address) implements Step {}

  /** The start or the end of a group. Order between groups needs no edge for each pair of steps. */
  record Gate(Group group, boolean end) implements Step {}

  /** Steps of one block that have the same place in the order. */
  record Group(
      ConfigResource resource,
      Timing timing,
      List<ConfigResource> dependencies,
      ProviderAddress provider) {}

  enum Timing {
    /** An object that is only destroyed, before what it depends on changes. */
    REMOVAL,
    /** The first half of a replacement. */
    CLEARING,
    WRITE,
    /** A destroy that waits for the writes around it: {@code create_before_destroy}. */
    CLEANUP
  }
}
