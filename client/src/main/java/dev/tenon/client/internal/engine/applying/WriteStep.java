package dev.tenon.client.internal.engine.applying;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.config.ProvisionerBlock;
import dev.tenon.client.internal.engine.instance.ConfiguredInstance;
import dev.tenon.client.internal.engine.instance.InstancePreparer;
import dev.tenon.client.internal.engine.instance.ProvisionerRunner;
import dev.tenon.client.internal.engine.instance.WorkReporter;
import dev.tenon.client.internal.engine.objects.NoStoreLifecycle;
import dev.tenon.client.internal.engine.objects.ResourceObject;
import dev.tenon.client.internal.engine.schedule.Scheduler;
import dev.tenon.client.internal.lifecycle.ApplyResult;
import dev.tenon.client.internal.lifecycle.Proposal;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.Progress;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.plan.Step;
import dev.tenon.client.internal.state.Protection;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Creates or updates an object. It plans again first, now that everything is known. */
record WriteStep(
    InstancePreparer preparer,
    PlannedPriors priors,
    AppliedObjects applied,
    AppliedProtection protection,
    ProvisionerRunner provisioners,
    WorkReporter reporter,
    ChangedFiles files,
    Predicate<ConfigResource> followsChanges,
    Diagnostics diagnostics) {
  /** All that is known of one write once its instance is prepared. */
  private record Write(
      ConfiguredInstance instance,
      ResourceChange change,
      Step.Expand block,
      NoStoreLifecycle lifecycle,
      Protection protection) {
    ResourceObject object() {
      return lifecycle.object();
    }

    boolean creates() {
      return change.action().creates();
    }

    List<ProvisionerBlock> provisioners() {
      return creates() ? instance.block().provisioners(false) : List.of();
    }
  }

  /** The result is what references to the instance give. */
  CompletableFuture<Value> run(
      ConfiguredInstance instance, ResourceChange change, Step.Expand block) {
    FinalPlanCheck.requireSameProvider(preparer.objectOf(instance), change, files);
    return preparer
        .prepare(instance)
        .thenCompose(
            lifecycle ->
                protection
                    .of(instance, change)
                    .thenApply(toStore -> new Write(instance, change, block, lifecycle, toStore)))
        .thenCompose(
            write ->
                write.creates()
                    ? create(write)
                    : priors.recall(write.lifecycle()).thenCompose(prior -> update(write, prior)))
        .thenCompose(value -> preparer.finish(instance, value));
  }

  private CompletableFuture<Value> create(Write write) {
    ResourceObject object = write.object();
    // A provider may look at the world as it plans, and earlier steps may have changed that.
    if (write.change().action() == Action.CREATE
        && !followsChanges.test(write.block().resource())) {
      write.lifecycle().reusePlan();
    }
    return write
        .lifecycle()
        .planCreate(Bytes.EMPTY)
        .thenApply(
            proposal ->
                FinalPlanCheck.asPlanned(write.lifecycle(), write.change(), proposal, files))
        .thenCompose(
            proposal ->
                reporter.run(
                    object,
                    Progress.Work.CREATE,
                    object.absent(),
                    () -> make(write, proposal),
                    made -> made));
  }

  private CompletableFuture<Value> make(Write write, Proposal proposal) {
    return send(write, proposal)
        .thenCompose(made -> provision(write, write.lifecycle().references().ofNew(made)));
  }

  private CompletableFuture<Value> update(Write write, RemoteObject prior) {
    NoStoreLifecycle lifecycle = write.lifecycle();
    return lifecycle
        .planUpdateAgain(prior, write.change())
        .thenApply(proposal -> FinalPlanCheck.asPlanned(lifecycle, write.change(), proposal, files))
        .thenCompose(
            proposal ->
                reporter.run(
                    write.object(),
                    Progress.Work.UPDATE,
                    prior.value(),
                    () -> change(write, prior, proposal),
                    now -> now))
        .thenApply(now -> lifecycle.references().ofExisting(now, prior.value()));
  }

  /**
   * Without work for the provider, only what state says changes: what is sensitive, or unstored.
   */
  private CompletableFuture<Value> change(Write write, RemoteObject prior, Proposal proposal) {
    return proposal.changes()
        ? send(write, proposal)
        : store(write, new ApplyResult(prior.withValue(proposal.planned().value()), List.of()));
  }

  private CompletableFuture<Value> send(Write write, Proposal proposal) {
    return write.lifecycle().apply(proposal).thenCompose(result -> store(write, result));
  }

  private CompletableFuture<Value> store(Write write, ApplyResult result) {
    diagnostics.addAll(result.diagnostics());
    RemoteObject object = result.object();
    if (object == null) {
      throw Scheduler.alreadyReported();
    }
    ObjectAddress address = write.change().address();
    StoredObject stored = stored(write, object, result.failed());
    return (write.creates() ? applied.putNew(address, stored) : applied.put(address, stored))
        .thenCompose(
            durable ->
                result.failed()
                    ? failedFuture(Scheduler.alreadyReported())
                    : completedFuture(object.value()));
  }

  /** A new object is tainted until its provisioners have run, so that a kill cannot skip them. */
  private StoredObject stored(Write write, RemoteObject object, boolean failed) {
    StoredObject earlier = write.creates() ? null : applied.get(write.change().address());
    List<ConfigResource> dependencies = new ArrayList<>(write.block().dependencies());
    if (failed && earlier != null) {
      dependencies.addAll(earlier.dependencies());
    }
    return write
        .object()
        .stored(object, earlier)
        .withDependencies(dependencies)
        .withCreateBeforeDestroy(write.block().createBeforeDestroy())
        .withProtection(write.protection())
        .withSkipDestroy(write.instance().block().lifecycle().skipsDestroy())
        .withTainted(write.creates() && (failed || !write.provisioners().isEmpty()));
  }

  private CompletableFuture<Value> provision(Write write, Value self) {
    if (write.provisioners().isEmpty()) {
      return completedFuture(self);
    }
    ObjectAddress address = write.change().address();
    return provisioners
        .run(write.provisioners(), address, write.instance().scope().withSelf(self))
        .thenCompose(
            done -> applied.put(address, requireNonNull(applied.get(address)).withTainted(false)))
        .thenApply(done -> self);
  }
}
