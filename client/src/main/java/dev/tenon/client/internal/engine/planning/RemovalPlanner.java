package dev.tenon.client.internal.engine.planning;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.RemovedBlock;
import dev.tenon.client.internal.config.Repetition;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.instance.Pass;
import dev.tenon.client.internal.engine.providers.Subject;
import dev.tenon.client.internal.engine.schedule.Done;
import dev.tenon.client.internal.engine.schedule.Futures;
import dev.tenon.client.internal.engine.secrets.UnstoredParts;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.Reason;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.ProviderCapability;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Results;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Plans the end of objects: those that left the configuration, deposed ones, and all in a destroy.
 */
record RemovalPlanner(Planning planning) {
  /** For an object that no configured instance stands for. */
  CompletableFuture<Done> plan(ObjectAddress address, Reason reason) {
    Pass pass = planning.pass();
    Draft draft = planning.draft();
    PlanMode mode = planning.options().mode();
    if (!address.instance().isManaged()) {
      draft.objects().remove(address);
      return Futures.done();
    }
    ProviderAddress stored = requireNonNull(draft.objects().get(address)).provider();
    Subject subject =
        pass.subject(address, pass.providerConfigs().addressOf(address.instance(), stored));
    return pass.connect(subject)
        .thenCompose(calls -> planning.refresher().load(calls, subject.absent()))
        .thenCompose(
            prior -> {
              return prior.stored() == null || mode == PlanMode.REFRESH_ONLY
                  ? Futures.done()
                  : remove(prior, mode == PlanMode.DESTROY ? Reason.NONE : reason);
            });
  }

  CompletableFuture<Done> remove(Prior prior, Reason reason) {
    Subject subject = prior.subject();
    RemovedBlock removed =
        subject.block() == null ? planning.removals().covering(subject.instance().config()) : null;
    if (removed != null && !removed.destroy()) {
      planning.draft().add(change(prior, Action.FORGET).because(reason));
      return Futures.done();
    }
    RemoteObject object = prior.object().withValue(UnstoredParts.hide(prior.value()));
    CompletableFuture<Bytes> privateData =
        subject.providerSchema().has(ProviderCapability.PLAN_DESTROY)
            ? prior
                .calls()
                .plan(object, subject.absent())
                .thenApply(result -> privateDataOf(result, subject))
            : completedFuture(object.privateData());
    return privateData.thenApply(
        bytes -> {
          planning
              .draft()
              .add(change(prior, Action.DELETE).because(reason).withPrivateData(bytes.toArray()));
          if (!subject.address().isDeposed()) {
            refuseIfProtected(subject);
          }
          return Done.DONE;
        });
  }

  private static ResourceChange change(Prior prior, Action action) {
    return prior.change(action, prior.subject().absent());
  }

  private static Bytes privateDataOf(Results.Planned result, Subject subject) {
    if (!result.object().value().isNull()) {
      throw subject
          .blame(
              "Provider produced invalid plan",
              List.of("it plans an object where one is to be destroyed"))
          .exception();
    }
    return result.object().privateData();
  }

  static void refuseIfProtected(Subject subject) {
    if (subject.lifecycle().preventDestroy()) {
      throw Diagnostic.error(
              "Instance cannot be destroyed",
              "Resource "
                  + subject.instance()
                  + " has lifecycle.prevent_destroy set, but the plan calls for it to be destroyed. Turn prevent_destroy off, or leave the resource out with -exclude.")
          .at(subject.range())
          .exception();
    }
  }

  /** Why an instance is no longer configured. {@code modules} are those that its block is in. */
  Reason reasonFor(
      ObjectAddress address, @Nullable ResourceBlock block, Set<ModuleInstance> modules) {
    ResourceInstance instance = address.instance();
    if (address.isDeposed()) {
      return Reason.NONE;
    }
    if (block == null) {
      return planning.draft().origins().containsKey(instance)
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
