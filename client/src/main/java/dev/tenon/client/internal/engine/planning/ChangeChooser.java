package dev.tenon.client.internal.engine.planning;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.PathPattern;
import dev.tenon.client.internal.config.ProvisionerBlock;
import dev.tenon.client.internal.engine.graph.ReferenceGraph;
import dev.tenon.client.internal.engine.instance.ConfiguredInstance;
import dev.tenon.client.internal.engine.instance.ProvisionerRunner;
import dev.tenon.client.internal.engine.objects.NoStoreLifecycle;
import dev.tenon.client.internal.engine.secrets.UnstoredParts;
import dev.tenon.client.internal.lifecycle.Proposal;
import dev.tenon.client.internal.machine.Futures;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.Reason;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether an instance is created, replaced, updated or left alone.
 *
 * @param awaitedReads null unless the plan may defer
 */
record ChangeChooser(
    PlanDraft draft,
    ReferenceGraph graph,
    List<ResourceInstance> toReplace,
    ResendOptions resends,
    EarlierRounds earlier,
    @Nullable AwaitedReads awaitedReads,
    RemovalPlanner removals,
    ProvisionerRunner provisioners) {
  /** Why an object is replaced, and what the plan that found so said. */
  private record Replacement(Reason reason, List<Path> paths, Bytes privateData) {}

  private record Choice(ResourceChange change, Value referable) {}

  /** Adds the change to the draft. The result is what references to the instance give. */
  CompletableFuture<Value> choose(
      ConfiguredInstance instance,
      PriorObject prior,
      ResourceChange.@Nullable Importing importing) {
    return choose(instance, prior).thenCompose(choice -> add(instance, prior, choice, importing));
  }

  /**
   * Plans against an object that has not been read, and gives the answer only if it changes
   * nothing. An object with unstored parts is always read, since only its provider has them.
   */
  CompletableFuture<Optional<NoStoreLifecycle.Update>> tryUnread(
      ConfiguredInstance instance, PriorObject last) {
    StoredObject stored = last.stored();
    if (stored == null
        || stored.tainted()
        || last.lifecycle().hasUnstoredParts()
        || !last.lifecycle().isConfigKnown()
        || forcedReplacement(instance) != Reason.NONE) {
      return completedFuture(Optional.empty());
    }
    // A provider may refuse what is stored, and accept what is real.
    return Futures.recovering(
        last.lifecycle()
            .planUpdate(last.remote(), List.of())
            .thenApply(update -> Optional.of(update).filter(it -> !changes(last, it.proposal()))),
        refusal -> Optional.empty());
  }

  /** Like {@link #choose}, with the answer of {@link #tryUnread}. */
  CompletableFuture<Value> settle(
      ConfiguredInstance instance, PriorObject prior, NoStoreLifecycle.Update noChange) {
    return add(instance, prior, keep(prior, noChange), null);
  }

  private CompletableFuture<Value> add(
      ConfiguredInstance instance,
      PriorObject prior,
      Choice choice,
      ResourceChange.@Nullable Importing importing) {
    draft.review(instance.address());
    draft.add(choice.change().withImporting(importing));
    return vet(instance, prior, choice);
  }

  private CompletableFuture<Choice> choose(ConfiguredInstance instance, PriorObject prior) {
    NoStoreLifecycle lifecycle = prior.lifecycle();
    List<PathPattern> asked = toResend(lifecycle);
    StoredObject stored = prior.stored();
    if (stored == null) {
      return create(prior, Action.CREATE, new Replacement(Reason.NONE, List.of(), Bytes.EMPTY));
    }
    Action replace = replacementOf(instance);
    if (stored.tainted()) {
      return create(
          prior, replace, new Replacement(Reason.REPLACE_BECAUSE_TAINTED, List.of(), Bytes.EMPTY));
    }

    Reason forced = forcedReplacement(instance);
    return lifecycle
        .planUpdate(prior.remote(), asked)
        .thenCompose(
            update -> {
              Proposal proposal = update.proposal();
              if (forced == Reason.NONE && proposal.replacePaths().isEmpty()) {
                return completedFuture(keep(prior, update));
              }
              if (forced == Reason.NONE && awaitedReads != null) {
                awaitedReads.putOffReplacing(instance.address().config(), proposal);
              }
              draft.addUpdateRuledOut(prior.change(Action.UPDATE, proposal.planned().value()));
              Reason reason = forced == Reason.NONE ? Reason.REPLACE_BECAUSE_CANNOT_UPDATE : forced;
              return create(
                  prior,
                  replace,
                  new Replacement(
                      reason, proposal.replacePaths(), proposal.planned().privateData()));
            });
  }

  private Action replacementOf(ConfiguredInstance instance) {
    if (instance.block().lifecycle().skipsDestroy()) {
      return Action.FORGET_AND_CREATE;
    }
    return graph.createsBeforeDestroy(instance.address().config())
        ? Action.CREATE_THEN_DELETE
        : Action.DELETE_THEN_CREATE;
  }

  /** What an earlier round has renewed is known by now, so nothing else shows that it is new. */
  private List<PathPattern> toResend(NoStoreLifecycle lifecycle) {
    List<PathPattern> asked = resends.of(lifecycle);
    return earlier.drafts().isEmpty()
        ? asked
        : Stream.concat(asked.stream(), lifecycle.madeFrom(earlier::renewed).stream())
            .distinct()
            .toList();
  }

  private Reason forcedReplacement(ConfiguredInstance instance) {
    if (new ReplaceTriggers(draft, earlier).fire(instance.block(), instance.scope())) {
      return Reason.REPLACE_BY_TRIGGERS;
    }
    return toReplace.contains(instance.address()) ? Reason.REPLACE_BY_REQUEST : Reason.NONE;
  }

  private static CompletableFuture<Choice> create(
      PriorObject prior, Action action, Replacement why) {
    return prior
        .lifecycle()
        .planCreate(why.privateData())
        .thenApply(proposal -> proposal.planned().value())
        .thenApply(
            planned -> {
              prior.lifecycle().review().ofCreate(prior.value(), planned);
              return new Choice(
                  prior
                      .change(action, planned)
                      .because(why.reason())
                      .withPaths(why.paths(), List.of()),
                  prior.lifecycle().references().ofNew(planned));
            });
  }

  private Choice keep(PriorObject prior, NoStoreLifecycle.Update update) {
    NoStoreLifecycle lifecycle = prior.lifecycle();
    lifecycle.review().ofKept(prior.value(), update);
    Proposal proposal = update.proposal();
    Value planned = proposal.planned().value();
    Value referable = lifecycle.references().ofExisting(planned, prior.value());
    boolean changes = changes(prior, proposal);
    if (!changes && !lifecycle.changesWhatIsStored(planned)) {
      return new Choice(prior.change(Action.NO_OP, prior.value()), referable);
    }
    if (!changes) {
      draft.touchesOnlyState(prior.object().instance());
    }
    return new Choice(
        lifecycle.shown().change(Action.UPDATE, prior.value(), planned, update.resent()),
        referable);
  }

  private static boolean changes(PriorObject prior, Proposal proposal) {
    return proposal.changes()
        || !proposal.replacePaths().isEmpty()
        || !sensitiveParts(prior.value()).equals(sensitiveParts(proposal.planned().value()));
  }

  /** Fails now for what would fail the apply only after something had been changed. */
  private CompletableFuture<Value> vet(
      ConfiguredInstance instance, PriorObject prior, Choice choice) {
    Action action = choice.change().action();
    List<ProvisionerBlock> atCreate =
        action.creates() ? instance.block().provisioners(false) : List.of();
    if (!action.deletes() && atCreate.isEmpty()) {
      return completedFuture(choice.referable());
    }
    return (action.deletes() ? removals.vetReplacing(prior) : Futures.done())
        .thenCompose(
            vetted ->
                provisioners.check(
                    atCreate,
                    prior.object().address(),
                    instance.scope().withSelf(choice.referable())))
        .thenApply(done -> choice.referable());
  }

  /** As state would list them, without those that lie inside another. */
  private static Set<Path> sensitiveParts(Value value) {
    Set<Path> outermost = new HashSet<>();
    Path last = null;
    for (Path path :
        Marks.paths(Marks.hoistOutOfSets(UnstoredParts.hide(value)), Marks::isSensitive)) {
      if (last == null || !path.startsWith(last)) {
        outermost.add(path);
        last = path;
      }
    }
    return outermost;
  }
}
