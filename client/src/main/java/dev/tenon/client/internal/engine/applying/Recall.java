package dev.tenon.client.internal.engine.applying;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.client.internal.engine.instance.Pass;
import dev.tenon.client.internal.engine.providers.Subject;
import dev.tenon.client.internal.engine.secrets.UnstoredParts;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Value;
import java.util.concurrent.CompletableFuture;

/** Gets back the unstored values of an object that an apply keeps or updates. */
record Recall(Pass pass, Ledger ledger, Plan plan) {
  /**
   * The object as it was planned from, with what state and its provider can tell of those values.
   */
  CompletableFuture<RemoteObject> prior(Subject subject, Value config) {
    StoredObject planned = requireNonNull(plan.priorState().objects().get(subject.address()));
    Block schema = subject.schema().block();
    Value value =
        subject.markedPrior(
            Marks.strip(planned.decode(schema, subject.instance())), planned.sensitivePaths());
    UnstoredParts unstored = subject.unstored();
    StoredObject unscrubbed = ledger.get(subject.address());
    if (unscrubbed != null
        && !unstored.patterns().isEmpty()
        && unscrubbed.schemaVersion() == planned.schemaVersion()) {
      value =
          unstored.withGapsFrom(
              value,
              unstored.markPrior(Marks.strip(unscrubbed.decode(schema, subject.instance()))));
    }
    RemoteObject object = subject.remote(value, planned);
    if (!plan.options().refresh() || !unstored.lacksComputed(value)) {
      return completedFuture(object);
    }
    return pass.connect(subject)
        .thenCompose(
            calls -> calls.read(object.withValue(unstored.priorToRead(object.value(), config))))
        .thenApply(
            found ->
                object.withValue(
                    unstored.withGapsFrom(object.value(), unstored.markPrior(found.value()))));
  }
}
