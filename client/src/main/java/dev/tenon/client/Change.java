package dev.tenon.client;

import static dev.tenon.client.internal.plan.Action.DELETE_THEN_CREATE;
import static dev.tenon.client.internal.plan.Action.NO_OP;
import static java.util.Objects.requireNonNull;

import dev.tenon.client.internal.lifecycle.Proposal;
import dev.tenon.value.Value;
import java.util.Optional;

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

  private final PluginObjects objects;
  private final ShownChange shown;
  private boolean isApplied;
  private volatile Optional<Instance> current;
  private volatile Value latest;

  Change(PluginObjects objects, ShownChange shown) {
    this.objects = objects;
    this.shown = shown;
    current = Optional.ofNullable(shown.prior());
    latest = planned();
  }

  /**
   * What applying will do.
   *
   * @return never null
   */
  public Action action() {
    return shown.action();
  }

  /**
   * The object as it will be.
   *
   * @return all its attributes; those that only applying decides are unknown
   */
  public Value planned() {
    return ValueParts.guarded(shown.proposal().planned().value());
  }

  /**
   * The object, for the arguments of a plan that is made before this change is applied: {@code
   * role.reference().at("id")}.
   *
   * @return {@link #planned} until the change has been applied without an error, and then the
   *     result
   */
  public ValueReference reference() {
    return () -> latest;
  }

  /**
   * The change as {@code tenon plan} shows it.
   *
   * @return lines without colour or sensitive values
   */
  public String render() {
    var action =
        switch (shown.action()) {
          case NONE -> NO_OP;
          case CREATE -> dev.tenon.client.internal.plan.Action.CREATE;
          case UPDATE -> dev.tenon.client.internal.plan.Action.UPDATE;
          case REPLACE -> DELETE_THEN_CREATE;
        };
    return objects.render(
        action, shown.prior(), shown.proposal().planned().value(), shown.forcing());
  }

  /**
   * Makes the change. If this throws, {@link #current} has what exists. While a {@link
   * ValueReference} among its arguments is unknown, it throws and does nothing, and can be applied
   * later.
   *
   * @return the object as it is now
   */
  public synchronized Instance apply() {
    if (isApplied) {
      throw new IllegalStateException("This change has been applied: plan again");
    }
    Proposal proposal = shown.settled(objects);
    isApplied = true;
    if (shown.action() == Action.REPLACE) {
      Instance old = requireNonNull(shown.prior());
      objects.apply(
          old,
          objects.run(lifecycle -> lifecycle.planDelete(old.object())),
          outcome -> current = outcome);
    }
    if (proposal.changes()) {
      objects.apply(current.orElse(null), proposal, outcome -> current = outcome);
    }
    Instance result = current.orElseThrow();
    latest = result.value();
    return result;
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
