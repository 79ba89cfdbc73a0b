package dev.tenon.client.internal.engine.planning;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.client.internal.engine.instance.EchoCheck;
import dev.tenon.client.internal.engine.instance.Pass;
import dev.tenon.client.internal.engine.providers.Calls;
import dev.tenon.client.internal.engine.providers.Subject;
import dev.tenon.client.internal.engine.secrets.UnstoredParts;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.PlanOptions;
import dev.tenon.client.internal.plan.Progress;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.lifecycle.Sameness;
import dev.tenon.proto.internal.lifecycle.SchemaValues;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Brings stored objects up to date, and notes what has changed outside. */
record Refresher(Pass pass, Draft draft, PlanOptions options) {
  /** {@code config} supplies the unstored arguments. It is a null value if there is none. */
  CompletableFuture<Prior> load(Calls calls, Value config) {
    Subject subject = calls.subject();
    StoredObject stored = draft.objects().get(subject.address());
    if (stored == null) {
      return completedFuture(Prior.none(calls));
    }
    return calls
        .upgrade(stored, draft.previous(subject.instance()))
        .thenCompose(
            upgraded -> {
              Subject known = subject.since(upgraded.value(), stored);
              Prior last =
                  new Prior(
                      calls.about(known),
                      upgraded.withValue(
                          known.markedPrior(upgraded.value(), stored.sensitivePaths())),
                      stored);
              pass.wiring().secrets().notice(last.value());
              return options.refresh()
                  ? read(last, config).thenApply(found -> keep(last, found))
                  : completedFuture(keep(last, last.object()));
            });
  }

  private CompletableFuture<RemoteObject> read(Prior last, Value config) {
    Subject subject = last.subject();
    UnstoredParts unstored = subject.unstored();
    Value sent = unstored.priorToRead(last.value(), config);
    return pass.reporting(
            subject.address(),
            Progress.Work.REFRESH,
            UnstoredParts.hide(last.value()),
            () -> last.calls().read(last.object().withValue(sent)),
            found -> subject.absent())
        .thenApply(
            found -> {
              if (found.value().isNull()) {
                return found;
              }
              Value marked =
                  subject.markedPrior(
                      SchemaValues.nullWriteOnly(subject.schema().block(), found.value()),
                      requireNonNull(last.stored()).sensitivePaths());
              Value identity =
                  found.identity() == null ? last.object().identity() : found.identity();
              return new RemoteObject(
                  unstored.withGapsFrom(marked, last.value()), found.privateData(), identity);
            });
  }

  private Prior keep(Prior last, RemoteObject found) {
    Subject subject = last.subject();
    if (options.mode() != PlanMode.DESTROY) {
      noteDrift(last, found.value());
    }
    if (found.value().isNull()) {
      draft.objects().remove(subject.address());
      return Prior.none(last.calls());
    }
    StoredObject stored = subject.stored(found, last.stored());
    draft.objects().put(subject.address(), stored);
    return new Prior(last.calls(), found, stored);
  }

  private void noteDrift(Prior last, Value found) {
    Subject subject = last.subject();
    Value before = UnstoredParts.hide(last.value());
    boolean same = Sameness.same(before, UnstoredParts.hide(found));
    boolean reportsMove =
        options.mode() == PlanMode.REFRESH_ONLY && draft.origins().containsKey(subject.instance());
    if (!subject.address().isDeposed() && (!same || reportsMove)) {
      Action action = same ? Action.NO_OP : found.isNull() ? Action.DELETE : Action.UPDATE;
      draft.addDrift(
          ResourceChange.of(
              subject.address(),
              subject.provider(),
              subject.schema(),
              action,
              EchoCheck.printable(subject, subject.absent(), last.value()),
              EchoCheck.printable(subject, subject.absent(), found)));
    }
  }

  /** Finds an object that state does not have, and adds it. */
  CompletableFuture<Prior> adopt(Calls calls, ResourceChange.Importing how) {
    Subject subject = calls.subject();
    Value shown = Value.object(Map.of("id", Value.of(how.id())));
    return pass.reporting(
            subject.address(),
            Progress.Work.IMPORT,
            shown,
            () -> calls.importObject(how.id(), how.identity()),
            found -> shown)
        .thenApply(
            found -> {
              RemoteObject object =
                  EchoCheck.run(
                      calls,
                      subject.absent(),
                      found.withValue(subject.markedPrior(found.value(), List.of())));
              StoredObject stored = subject.stored(object, null);
              draft.objects().put(subject.address(), stored);
              return new Prior(calls, object, stored);
            });
  }
}
