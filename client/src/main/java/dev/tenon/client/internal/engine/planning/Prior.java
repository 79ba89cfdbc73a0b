package dev.tenon.client.internal.engine.planning;

import dev.tenon.client.internal.engine.instance.EchoCheck;
import dev.tenon.client.internal.engine.providers.Calls;
import dev.tenon.client.internal.engine.providers.Subject;
import dev.tenon.client.internal.engine.secrets.UnstoredParts;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * An object as the plan finds it. If there is none, its value is null and so is {@code stored}.
 *
 * @param calls these know what state lists as unstored
 */
record Prior(Calls calls, RemoteObject object, @Nullable StoredObject stored) {
  static Prior none(Calls calls) {
    return new Prior(calls, RemoteObject.of(calls.subject().absent()), null);
  }

  Subject subject() {
    return calls.subject();
  }

  Value value() {
    return object.value();
  }

  /** A change from this object. Neither side holds an unstored value. */
  ResourceChange change(Action action, Value after) {
    Subject subject = subject();
    Value before =
        subject
            .unstored()
            .asBefore(
                action == Action.NO_OP
                    ? value()
                    : EchoCheck.printable(subject, subject.absent(), value()));
    return ResourceChange.of(
        subject.address(),
        subject.provider(),
        subject.schema(),
        action,
        before,
        UnstoredParts.hide(after));
  }
}
