package dev.tenon.client.internal.engine.planning;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.PathPattern;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.eval.InstanceScope;
import dev.tenon.client.internal.engine.instance.Arguments;
import dev.tenon.client.internal.engine.instance.EchoCheck;
import dev.tenon.client.internal.engine.instance.Pass;
import dev.tenon.client.internal.engine.instance.Proposal;
import dev.tenon.client.internal.engine.instance.Provisioning;
import dev.tenon.client.internal.engine.providers.Subject;
import dev.tenon.client.internal.engine.secrets.UnstoredParts;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.Reason;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.Expansion;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans one instance of a managed resource that is in the configuration. */
final class InstancePlanner {
  private final Planning planning;
  private final Pass pass;
  private final ResourceBlock block;
  private final InstanceScope scope;
  private final ResourceInstance address;
  private final ResourceChange.@Nullable Importing importing;

  InstancePlanner(
      Planning planning,
      ResourceBlock block,
      InstanceScope scope,
      ResourceChange.@Nullable Importing wanted) {
    this.planning = planning;
    this.pass = planning.pass();
    this.block = block;
    this.scope = scope;
    this.address = scope.addressOf(block);
    this.importing =
        planning.draft().objects().containsKey(ObjectAddress.current(address)) ? null : wanted;
  }

  /** The result is what references to the instance give. */
  CompletableFuture<Value> plan(Expansion expansion) {
    Subject subject = pass.subject(block, scope);
    pass.checkPreconditions(block, scope);
    Value config = Arguments.of(subject, scope, pass.wiring());
    Refresher refresher = planning.refresher();
    return pass.connect(subject)
        .thenCompose(
            calls ->
                calls
                    .validateIfNew(config, expansion)
                    .thenCompose(
                        valid ->
                            importing == null
                                ? refresher.load(calls, config)
                                : refresher.adopt(calls, importing)))
        .thenCompose(prior -> decide(prior, config))
        .thenApply(value -> pass.checkPostconditions(block, scope, value));
  }

  /** Only refreshes, so the configuration matters for its conditions and unstored values alone. */
  CompletableFuture<Value> refresh() {
    Subject subject = pass.subject(block, scope);
    if (!planning.draft().objects().containsKey(subject.address())) {
      return completedFuture(Value.unknown(subject.schema().block().type()));
    }
    pass.checkPreconditions(block, scope);
    Value config =
        block.lifecycle().noStore().isEmpty()
            ? subject.absent()
            : Arguments.of(subject, scope, pass.wiring());
    return pass.connect(subject)
        .thenCompose(calls -> planning.refresher().load(calls, config))
        .thenCompose(
            prior -> {
              if (prior.stored() == null) {
                return completedFuture(Value.unknown(subject.schema().block().type()));
              }
              recordOrder(prior, false);
              Value value =
                  pass.checkPostconditions(
                      block,
                      scope,
                      subject.unstored().referable(prior.value(), config, pass.wiring().gone()));
              boolean destroys =
                  planning.options().mode() == PlanMode.DESTROY
                      && planning.selection().includes(address);
              return destroys
                  ? new RemovalPlanner(planning)
                      .remove(prior, Reason.NONE)
                      .thenApply(planned -> value)
                  : completedFuture(value);
            });
  }

  private CompletableFuture<Value> decide(Prior prior, Value config) {
    List<PathPattern> asked = planning.resends().of(prior.subject(), config);
    StoredObject stored = prior.stored();
    if (stored == null) {
      return create(prior, config, Action.CREATE, Reason.NONE, List.of(), Bytes.EMPTY);
    }
    Action replace =
        pass.graph().createsBeforeDestroy(address.config())
            ? Action.CREATE_THEN_DELETE
            : Action.DELETE_THEN_CREATE;
    if (stored.tainted()) {
      return create(prior, config, replace, Reason.REPLACE_BECAUSE_TAINTED, List.of(), Bytes.EMPTY);
    }
    List<PathPattern> resent =
        Stream.concat(
                asked.stream(), prior.subject().unstored().outdated(prior.value(), config).stream())
            .distinct()
            .toList();
    Reason forced = forcedReplacement();
    return Proposal.toUpdate(prior.calls(), prior.object(), config, resent)
        .thenCompose(
            proposal -> {
              if (forced == Reason.NONE && proposal.replacePaths().isEmpty()) {
                return completedFuture(keep(prior, config, proposal, resent));
              }
              return create(
                  prior,
                  config,
                  replace,
                  forced == Reason.NONE ? Reason.REPLACE_BECAUSE_CANNOT_UPDATE : forced,
                  proposal.replacePaths(),
                  proposal.planned().privateData());
            });
  }

  private Reason forcedReplacement() {
    if (new Triggers(planning.draft()).fire(block, scope)) {
      return Reason.REPLACE_BY_TRIGGERS;
    }
    return planning.options().replace().contains(address) ? Reason.REPLACE_BY_REQUEST : Reason.NONE;
  }

  private CompletableFuture<Value> create(
      Prior prior,
      Value config,
      Action action,
      Reason reason,
      List<Path> replacePaths,
      Bytes privateData) {
    Subject subject = prior.subject();
    pass.wiring().gone().refuse(config, address, block.range());
    return Proposal.toCreate(prior.calls(), config, privateData)
        .thenApply(
            proposal -> {
              Value planned = EchoCheck.run(prior.calls(), config, proposal.planned()).value();
              Value value = subject.unstored().referable(planned, config);
              record(
                  prior,
                  prior
                      .change(action, EchoCheck.printable(subject, config, planned))
                      .because(reason)
                      .withPaths(replacePaths, List.of()));
              if (action.deletes()) {
                RemovalPlanner.refuseIfProtected(subject);
              }
              // Only to fail before anything is changed, not once the object exists.
              block.provisioners().stream()
                  .filter(one -> !one.atDestroy())
                  .forEach(
                      new Provisioning(pass, subject.address(), scope.withSelf(value))::arguments);
              return value;
            });
  }

  private Value keep(Prior prior, Value config, Proposal proposal, List<PathPattern> resent) {
    Subject subject = prior.subject();
    UnstoredParts unstored = subject.unstored();
    Value planned = EchoCheck.run(prior.calls(), config, proposal.planned()).value();
    if (proposal.changes()) {
      pass.wiring().gone().refuse(config, address, block.range());
    }
    if (proposal.changes()
        || unstored.haveChanged()
        || !sensitiveParts(prior.value()).equals(sensitiveParts(planned))) {
      Value after = EchoCheck.printable(subject, config, planned);
      record(
          prior,
          prior
              .change(Action.UPDATE, after)
              .withPaths(
                  List.of(),
                  resent.stream()
                      .flatMap(pattern -> unstored.paths(after, pattern).stream())
                      .toList()));
    } else {
      record(prior, prior.change(Action.NO_OP, prior.value()));
    }
    return unstored.referable(
        unstored.withGapsFrom(planned, prior.value()), config, pass.wiring().gone());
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

  private void record(Prior prior, ResourceChange change) {
    recordOrder(prior, change.action() == Action.NO_OP);
    planning.draft().add(importing == null ? change : change.withImporting(importing));
  }

  /** Until an object is what its configuration says, it may still need its old dependencies. */
  private void recordOrder(Prior prior, boolean settled) {
    StoredObject stored = prior.stored();
    if (stored != null) {
      List<ConfigResource> configured = pass.graph().dependencies(address.config());
      List<ConfigResource> dependencies =
          settled
              ? configured
              : Stream.concat(configured.stream(), stored.dependencies().stream()).toList();
      planning
          .draft()
          .objects()
          .put(
              prior.subject().address(),
              stored
                  .withDependencies(dependencies)
                  .withCreateBeforeDestroy(pass.graph().createsBeforeDestroy(address.config())));
    }
  }
}
