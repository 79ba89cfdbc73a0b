package dev.tenon.client.internal.engine.planning;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.client.internal.engine.instance.ConfiguredInstance;
import dev.tenon.client.internal.engine.instance.InstancePreparer;
import dev.tenon.client.internal.engine.objects.ResourceObject;
import dev.tenon.client.internal.machine.Done;
import dev.tenon.client.internal.plan.Reason;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.value.Value;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Plans the managed instances that the configuration has. Each result is what references give. */
record InstancePlanner(
    PlanDraft draft,
    InstancePreparer preparer,
    Refresher refresher,
    ProtectionPlanner protection,
    ChangeChooser chooser,
    RemovalPlanner removals,
    boolean readsOnlyWhatChanges) {
  CompletableFuture<Value> reconcile(
      ConfiguredInstance instance, ResourceChange.@Nullable Importing wanted) {
    ResourceChange.Importing importing = draft.has(instance.address()) ? null : wanted;
    return preparer
        .prepare(instance)
        .thenCompose(
            lifecycle ->
                importing == null
                    ? refresher.asStored(lifecycle).thenCompose(last -> planFrom(last, instance))
                    : choose(instance, refresher.adopt(lifecycle, importing), importing))
        .thenCompose(value -> preparer.finish(instance, value));
  }

  private CompletableFuture<Value> planFrom(PriorObject last, ConfiguredInstance instance) {
    if (!readsOnlyWhatChanges) {
      return choose(instance, refresher.refresh(last), null);
    }
    return chooser
        .tryUnread(instance, last)
        .thenCompose(
            noChange ->
                noChange.isEmpty()
                    ? choose(instance, refresher.refresh(last), null)
                    : review(instance, refresher.trust(last))
                        .thenCompose(prior -> chooser.settle(instance, prior, noChange.get())));
  }

  private CompletableFuture<Value> choose(
      ConfiguredInstance instance,
      CompletableFuture<PriorObject> found,
      ResourceChange.@Nullable Importing importing) {
    return found
        .thenCompose(prior -> review(instance, prior))
        .thenCompose(prior -> chooser.choose(instance, prior, importing));
  }

  private CompletableFuture<PriorObject> review(ConfiguredInstance instance, PriorObject prior) {
    return protection.review(instance, removals.review(prior));
  }

  CompletableFuture<Value> destroy(ConfiguredInstance instance) {
    return refresh(instance, prior -> removals.remove(prior, Reason.NONE));
  }

  /** {@code next} gets the object, if it still exists. */
  CompletableFuture<Value> refresh(
      ConfiguredInstance instance, Function<PriorObject, CompletableFuture<Done>> next) {
    if (!draft.has(instance.address())) {
      return completedFuture(unknown(preparer.objectOf(instance)));
    }
    return preparer
        .checkPreconditions(instance)
        .thenCompose(met -> preparer.prepareUnchanged(instance))
        .thenCompose(refresher::load)
        .thenCompose(
            prior ->
                prior.stored() == null
                    ? completedFuture(unknown(prior.object()))
                    : refreshed(instance, prior, next));
  }

  private CompletableFuture<Value> refreshed(
      ConfiguredInstance instance,
      PriorObject prior,
      Function<PriorObject, CompletableFuture<Done>> next) {
    draft.review(instance.address());
    return preparer
        .finish(instance, prior.lifecycle().references().ofExisting(prior.value(), prior.value()))
        .thenCompose(value -> next.apply(prior).thenApply(done -> value));
  }

  private static Value unknown(ResourceObject object) {
    return Value.unknown(object.type().block().type());
  }
}
