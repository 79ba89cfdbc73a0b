package dev.tenon.client;

import static dev.tenon.client.internal.plan.Action.DELETE_THEN_CREATE;
import static dev.tenon.client.internal.plan.Action.NO_OP;
import static java.util.Objects.requireNonNull;

import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.value.Value;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A planned creation, update or replacement of one object. It can be applied once. */
public final class Change {
  /** What applying will do. */
  public enum Action {
    /** The object matches its arguments already. */
    NONE,
    /** Makes a new object. */
    CREATE,
    /** Changes the object in place. */
    UPDATE,
    /** Deletes the object, and then makes a new one. */
    REPLACE
  }

  private final ResourceCalls calls;
  private final Action action;
  private final @Nullable Instance prior;
  private final Results.Planned planned;
  private final Value config;
  private final AtomicBoolean applied = new AtomicBoolean();
  private volatile Optional<Instance> current;

  Change(
      ResourceCalls calls,
      Action action,
      @Nullable Instance prior,
      Results.Planned planned,
      Value config) {
    this.calls = calls;
    this.action = action;
    this.prior = prior;
    this.planned = planned;
    this.config = config;
    current = Optional.ofNullable(prior);
  }

  /**
   * What applying will do.
   *
   * @return never null
   */
  public Action action() {
    return action;
  }

  /**
   * The object as it will be.
   *
   * @return all its attributes; those that only applying decides are unknown
   */
  public Value planned() {
    return planned.object().value();
  }

  /**
   * The change as {@code tenon plan} shows it.
   *
   * @return lines without colour or sensitive values
   */
  public String render() {
    var shown =
        switch (action) {
          case NONE -> NO_OP;
          case CREATE -> dev.tenon.client.internal.plan.Action.CREATE;
          case UPDATE -> dev.tenon.client.internal.plan.Action.UPDATE;
          case REPLACE -> DELETE_THEN_CREATE;
        };
    return calls.render(shown, prior, planned(), planned.requiresReplace());
  }

  /**
   * Makes the change. If this throws, {@link #current} has what exists.
   *
   * @return the object as it is now
   */
  public Instance apply() {
    if (applied.getAndSet(true)) {
      throw new IllegalStateException("This change has been applied: plan again");
    }
    if (action == Action.REPLACE) {
      RemoteObject deletion = calls.planDeletion(requireNonNull(prior).object());
      calls.apply(prior, deletion, calls.nothing(), outcome -> current = outcome);
    }
    if (action != Action.NONE) {
      calls.apply(current.orElse(null), planned.object(), config, outcome -> current = outcome);
    }
    return current.orElseThrow();
  }

  /**
   * The object as it was last known. After a failed {@link #apply} it may be half made or half
   * changed, and is yours to keep or destroy.
   *
   * @return empty if there is no object
   */
  public Optional<Instance> current() {
    return current;
  }
}
