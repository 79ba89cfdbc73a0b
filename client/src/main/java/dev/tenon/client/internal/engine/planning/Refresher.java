package dev.tenon.client.internal.engine.planning;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.engine.instance.WorkReporter;
import dev.tenon.client.internal.engine.objects.NoStoreLifecycle;
import dev.tenon.client.internal.engine.objects.ResourceObject;
import dev.tenon.client.internal.plan.Progress;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.value.Value;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Brings stored objects up to date, and notes what has changed outside. */
record Refresher(PlanDraft draft, WorkReporter reporter, boolean reads) {
  CompletableFuture<PriorObject> load(NoStoreLifecycle lifecycle) {
    return asStored(lifecycle).thenCompose(this::refresh);
  }

  /** The object in today's form, but not read. The draft does not have it yet. */
  CompletableFuture<PriorObject> asStored(NoStoreLifecycle lifecycle) {
    ResourceObject object = lifecycle.object();
    StoredObject stored = draft.objects().get(object.address());
    if (stored == null) {
      return completedFuture(PriorObject.none(lifecycle));
    }
    return lifecycle
        .reads()
        .load(stored, draft.previous(object.instance()))
        .thenApply(last -> new PriorObject(lifecycle, last, stored));
  }

  /** Takes an object as it is stored, where others are read. */
  PriorObject trust(PriorObject last) {
    draft.leaveUnread(last.object().instance());
    return keep(last, last.remote());
  }

  CompletableFuture<PriorObject> refresh(PriorObject last) {
    if (last.stored() == null) {
      return completedFuture(last);
    }
    if (!reads) {
      return completedFuture(keep(last, last.remote()));
    }
    return reporter
        .run(
            last.object(),
            Progress.Work.REFRESH,
            last.value(),
            () -> last.lifecycle().reads().refresh(last.remote()))
        .thenApply(found -> keep(last, found));
  }

  private PriorObject keep(PriorObject last, RemoteObject found) {
    ObjectAddress address = last.object().address();
    if (!address.isDeposed()) {
      draft.addDrift(last.lifecycle().shown().drift(last.value(), found.value()));
    }
    if (found.value().isNull()) {
      draft.objects().remove(address);
      return PriorObject.none(last.lifecycle());
    }
    return put(last.lifecycle(), found, last.stored());
  }

  /** Finds an object that state does not have, and adds it. */
  CompletableFuture<PriorObject> adopt(NoStoreLifecycle lifecycle, ResourceChange.Importing how) {
    Value shown = Value.object(Map.of("id", Value.of(how.id())));
    return reporter
        .run(
            lifecycle.object(),
            Progress.Work.IMPORT,
            shown,
            () -> lifecycle.reads().importObject(how),
            found -> shown)
        .thenApply(found -> put(lifecycle, found, null));
  }

  private PriorObject put(
      NoStoreLifecycle lifecycle, RemoteObject found, @Nullable StoredObject earlier) {
    StoredObject stored = lifecycle.object().stored(found, earlier);
    draft.objects().put(lifecycle.object().address(), stored);
    return new PriorObject(lifecycle, found, stored);
  }
}
