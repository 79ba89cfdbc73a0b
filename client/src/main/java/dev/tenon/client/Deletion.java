package dev.tenon.client;

import dev.tenon.client.internal.plan.Action;
import dev.tenon.proto.internal.provider.RemoteObject;
import java.util.List;

/** A planned deletion of one object. */
public final class Deletion {
  private final ResourceCalls calls;
  private final Instance prior;
  private final RemoteObject planned;

  Deletion(ResourceCalls calls, Instance prior, RemoteObject planned) {
    this.calls = calls;
    this.prior = prior;
    this.planned = planned;
  }

  /**
   * The deletion as {@code tenon plan} shows it.
   *
   * @return lines without colour or sensitive values
   */
  public String render() {
    return calls.render(Action.DELETE, prior, planned.value(), List.of());
  }

  /** Deletes the object. If this throws, {@link ResourceType#read} tells what is left of it. */
  public void apply() {
    calls.apply(prior, planned, calls.nothing(), outcome -> {});
  }
}
