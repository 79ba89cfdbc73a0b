package dev.tenon.client.internal.engine.planning;

import static java.util.Objects.requireNonNull;

import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.RemovedBlock;
import dev.tenon.client.internal.config.Repetition;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.instance.DestroyProvisioners;
import dev.tenon.client.internal.engine.objects.ResourceObject;
import dev.tenon.client.internal.machine.Done;
import dev.tenon.client.internal.machine.Futures;
import dev.tenon.client.internal.moves.Removals;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.Reason;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Plans the end of objects: those that left the configuration, deposed ones, and all in a destroy.
 */
record RemovalPlanner(
    PlanDraft draft,
    Removals removals,
    ProtectionPlanner protection,
    DestroyProvisioners provisioners,
    Diagnostics diagnostics) {
  CompletableFuture<Done> remove(PriorObject prior, Reason reason) {
    ResourceObject object = prior.object();
    if (isForgotten(prior)) {
      draft.add(prior.change(Action.FORGET, object.absent()).because(reason));
      return Futures.done();
    }
    return prior
        .lifecycle()
        .planDelete(prior.remote())
        .thenCompose(
            proposal -> {
              draft.add(
                  prior
                      .change(Action.DELETE, object.absent())
                      .because(reason)
                      .withPrivateData(proposal.planned().privateData().toArray()));
              return protection.vetDestroying(prior);
            })
        .thenCompose(
            allowed ->
                provisioners.check(
                    prior.lifecycle(), requireNonNull(prior.stored()), prior.value()));
  }

  /** A {@code removed} block is the latest word on it. */
  private boolean isForgotten(PriorObject prior) {
    ResourceObject object = prior.object();
    RemovedBlock removed =
        object.block() == null ? removals.covering(object.instance().config()) : null;
    if (removed != null) {
      return !removed.destroy();
    }
    if (!requireNonNull(prior.stored()).skipsDestroy() && !object.lifecycle().skipsDestroy()) {
      return false;
    }
    draft.skipDestroy(object.address(), true);
    diagnostics.add(
        Diagnostic.warning(
            "Object is forgotten, not destroyed",
            object.address()
                + " has lifecycle.destroy = false in its block or in the state, so it only leaves the state."));
    return true;
  }

  /** For an instance that is still configured, its block is the latest word on forgetting it. */
  PriorObject review(PriorObject prior) {
    ResourceObject object = prior.object();
    boolean skips = object.lifecycle().skipsDestroy();
    if (!skips && prior.stored() != null && prior.stored().skipsDestroy()) {
      diagnostics.add(
          Diagnostic.warning(
                  "Object can be destroyed again",
                  object.address()
                      + " was stored with lifecycle.destroy = false, which its block no longer"
                      + " says. This apply drops that from the state.")
              .at(object.range()));
    }
    draft.skipDestroy(object.address(), skips);
    return prior;
  }

  /** Fails if the object may not be destroyed to make room for another. */
  CompletableFuture<Done> vetReplacing(PriorObject prior) {
    StoredObject stored = requireNonNull(prior.stored());

    return protection
        .vetDestroying(prior)
        .thenCompose(allowed -> provisioners.check(prior.lifecycle(), stored, prior.value()));
  }

  /** Why an instance is no longer configured. {@code modules} are those that its block is in. */
  Reason reasonFor(ResourceObject object, Set<ModuleInstance> modules) {
    ResourceInstance instance = object.instance();
    ResourceBlock block = object.block();
    if (object.address().isDeposed()) {
      return Reason.NONE;
    }
    if (block == null) {
      return draft.origins().containsKey(instance)
          ? Reason.DELETE_BECAUSE_NO_MOVE_TARGET
          : Reason.DELETE_BECAUSE_NO_RESOURCE_CONFIG;
    }
    if (!modules.contains(instance.module())) {
      return Reason.DELETE_BECAUSE_NO_MODULE;
    }
    Repetition repetition = block.repetition();
    if (repetition instanceof Repetition.Count && instance.key() instanceof InstanceKey.Index) {
      return Reason.DELETE_BECAUSE_COUNT_INDEX;
    }
    if (repetition instanceof Repetition.ForEach && instance.key() instanceof InstanceKey.Name) {
      return Reason.DELETE_BECAUSE_EACH_KEY;
    }
    return repetition instanceof Repetition.Enabled && instance.key().equals(InstanceKey.NONE)
        ? Reason.DELETE_BECAUSE_ENABLED_FALSE
        : Reason.DELETE_BECAUSE_WRONG_REPETITION;
  }
}
