package dev.tenon.client.internal.engine.applying;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.joining;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.config.PathPattern;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.eval.InstanceScope;
import dev.tenon.client.internal.engine.instance.Arguments;
import dev.tenon.client.internal.engine.instance.EchoCheck;
import dev.tenon.client.internal.engine.instance.Pass;
import dev.tenon.client.internal.engine.instance.Proposal;
import dev.tenon.client.internal.engine.instance.Provisioning;
import dev.tenon.client.internal.engine.providers.Calls;
import dev.tenon.client.internal.engine.providers.Subject;
import dev.tenon.client.internal.engine.schedule.Done;
import dev.tenon.client.internal.engine.schedule.Scheduler;
import dev.tenon.client.internal.engine.secrets.UnstoredParts;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.Progress;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.lifecycle.Problem;
import dev.tenon.proto.internal.lifecycle.ResultConsistency;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.Expansion;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Mark;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Creates or updates one object. It plans again first, now that everything is known. */
final class WriteStep {
  private final Pass pass;
  private final Ledger ledger;
  private final Plan plan;
  private final ResourceChange change;
  private final ResourceBlock block;
  private final InstanceScope scope;
  private final boolean creates;

  WriteStep(
      Pass pass,
      Ledger ledger,
      Plan plan,
      ResourceChange change,
      ResourceBlock block,
      InstanceScope scope) {
    this.pass = pass;
    this.ledger = ledger;
    this.plan = plan;
    this.change = change;
    this.block = block;
    this.scope = scope;
    this.creates = change.action().creates();
  }

  /** The result is what references to the instance give. */
  CompletableFuture<Value> run(Expansion expansion) {
    Subject configured = pass.subject(block, scope);
    Subject subject =
        creates
            ? configured
            : configured.since(
                change.before(), requireNonNull(plan.priorState().objects().get(change.address())));
    if (!subject.provider().equals(change.provider())) {
      throw subject
          .place(
              Diagnostic.error(
                  "Provider differs from the plan",
                  change.address()
                      + " was planned with "
                      + change.provider()
                      + ", but now has "
                      + subject.provider()
                      + "."))
          .exception();
    }
    pass.checkPreconditions(block, scope);
    Value config = Arguments.of(subject, scope, pass.wiring());
    return pass.connect(subject)
        .thenCompose(
            calls ->
                calls
                    .validateIfNew(config, expansion)
                    .thenCompose(valid -> creates ? create(calls, config) : update(calls, config)))
        .thenApply(value -> pass.checkPostconditions(block, scope, value));
  }

  private CompletableFuture<Value> create(Calls calls, Value config) {
    Subject subject = calls.subject();
    return Proposal.toCreate(calls, config, Bytes.EMPTY)
        .thenCompose(
            proposal -> {
              requireAsPlanned(subject, proposal, config);
              return pass.reporting(
                  change.address(),
                  Progress.Work.CREATE,
                  subject.absent(),
                  () ->
                      send(calls, proposal)
                          .thenCompose(
                              object ->
                                  provision(subject, subject.unstored().referable(object, config))),
                  UnstoredParts::hide);
            });
  }

  private CompletableFuture<Value> update(Calls calls, Value config) {
    Subject subject = calls.subject();
    UnstoredParts unstored = subject.unstored();
    List<PathPattern> resent =
        unstored.patterns().stream()
            .filter(
                pattern ->
                    !Collections.disjoint(
                        unstored.paths(change.after(), pattern), change.resentPaths()))
            .toList();
    return new Recall(pass, ledger, plan)
        .prior(subject, config)
        .thenCompose(
            prior ->
                Proposal.toUpdate(calls, prior, config, resent)
                    .thenCompose(
                        proposal -> {
                          requireAsPlanned(subject, proposal, config);
                          return pass.reporting(
                              change.address(),
                              Progress.Work.UPDATE,
                              UnstoredParts.hide(prior.value()),
                              () ->
                                  proposal.changes()
                                      ? send(calls, proposal)
                                      : restate(
                                          subject, prior.withValue(proposal.planned().value())),
                              UnstoredParts::hide);
                        })
                    .thenApply(
                        object ->
                            unstored.referable(
                                unstored.withGapsFrom(object, prior.value()),
                                config,
                                pass.wiring().gone())));
  }

  private void requireAsPlanned(Subject subject, Proposal proposal, Value config) {
    if (proposal.changes()) {
      Arguments.requireWhole(subject, config, pass.wiring());
    }
    List<Object> problems =
        new ArrayList<>(
            ResultConsistency.check(
                subject.schema().block(),
                change.after(),
                UnstoredParts.hide(proposal.planned().value())));
    proposal
        .replacePaths()
        .forEach(
            path -> problems.add(path + ": now forces a replacement, but an update was planned"));
    if (!problems.isEmpty()) {
      throw subject
          .place(
              Diagnostic.error(
                  "Provider produced inconsistent final plan",
                  "Now that all values are known, the plan for "
                      + change.address()
                      + " is not the one that was shown:\n"
                      + problems.stream()
                          .limit(20)
                          .map(problem -> "\n  " + problem)
                          .collect(joining())
                      + "\n\nNothing was done to it. Either a file or a variable that it uses has changed since, or its provider has a bug."))
          .exception();
    }
  }

  /** Only what state says about the object changes: what is sensitive, or unstored. */
  private CompletableFuture<Value> restate(Subject subject, RemoteObject object) {
    return ledger
        .put(change.address(), stored(subject, object, false))
        .thenApply(done -> object.value());
  }

  private CompletableFuture<Value> send(Calls calls, Proposal proposal) {
    Subject subject = calls.subject();
    return calls
        .apply(proposal.prior(), proposal.planned(), proposal.config())
        .thenCompose(
            reply -> {
              List<Diagnostic> found = new ArrayList<>(subject.place(reply.diagnostics()));
              Results.Applied result = reply.result();
              if (result == null || !result.object().value().isPresent()) {
                pass.wiring().report(found);
                throw subject
                    .blame(
                        "Provider produced inconsistent result after apply",
                        List.of("the object was planned, but is absent"))
                    .exception();
              }
              Value value = subject.marked(result.object().value(), proposal.config());
              if (!reply.hasErrors()) {
                checkResult(subject, proposal, value, result.legacy(), found);
              }
              boolean failed = found.stream().anyMatch(Diagnostic::isError);
              // After a failed update the object may still hold what was sensitive before.
              Value kept =
                  failed
                      ? Marks.at(
                          value, Marks.paths(change.before(), Marks::isSensitive), Mark.SENSITIVE)
                      : value;
              RemoteObject object = result.object().withValue(Parts.unknownAsNull(kept));
              StoredObject stored = stored(subject, object, failed);
              CompletableFuture<Done> durable =
                  creates
                      ? ledger.putNew(change.address(), stored)
                      : ledger.put(change.address(), stored);
              pass.diagnostics().addAll(found);
              EchoCheck.run(calls, proposal.config(), object);
              return durable.thenApply(
                  done -> {
                    if (failed) {
                      throw Scheduler.alreadyReported();
                    }
                    return object.value();
                  });
            });
  }

  private static void checkResult(
      Subject subject, Proposal proposal, Value value, boolean legacy, List<Diagnostic> found) {
    Value applied = UnstoredParts.hide(value);
    if (!applied.isWhollyKnown()) {
      found.add(
          subject.blame(
              "Provider returned invalid result object after apply",
              ResultConsistency.unknownPaths(applied).stream()
                  .map(path -> path + " is still unknown")
                  .toList()));
    } else if (!legacy) {
      List<Problem> problems =
          ResultConsistency.check(
              subject.schema().block(), UnstoredParts.hide(proposal.planned().value()), applied);
      if (!problems.isEmpty()) {
        found.add(subject.blame("Provider produced inconsistent result after apply", problems));
      }
    }
  }

  /** A new object is tainted until its provisioners have run, so that a kill cannot skip them. */
  private StoredObject stored(Subject subject, RemoteObject object, boolean failed) {
    StoredObject earlier = creates ? null : ledger.get(change.address());
    ConfigResource resource = change.instance().config();
    List<ConfigResource> dependencies = new ArrayList<>(pass.graph().dependencies(resource));
    if (failed && earlier != null) {
      dependencies.addAll(earlier.dependencies());
    }
    return subject
        .stored(object, earlier)
        .withDependencies(dependencies)
        .withCreateBeforeDestroy(pass.graph().createsBeforeDestroy(resource))
        .withTainted(creates && (failed || hasProvisioners()));
  }

  private boolean hasProvisioners() {
    return block.provisioners().stream().anyMatch(provisioner -> !provisioner.atDestroy());
  }

  private CompletableFuture<Value> provision(Subject subject, Value self) {
    if (!hasProvisioners()) {
      return completedFuture(self);
    }
    return new Provisioning(pass, subject.address(), scope.withSelf(self))
        .run(block.provisioners(), false)
        .thenCompose(
            done ->
                ledger.put(
                    change.address(),
                    requireNonNull(ledger.get(change.address())).withTainted(false)))
        .thenApply(done -> self);
  }
}
