package dev.tenon.client.internal.engine.applying;

import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.config.ProvisionerBlock;
import dev.tenon.client.internal.config.RemovedBlock;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.instance.Pass;
import dev.tenon.client.internal.engine.instance.Provisioning;
import dev.tenon.client.internal.engine.providers.Calls;
import dev.tenon.client.internal.engine.providers.Subject;
import dev.tenon.client.internal.engine.schedule.Done;
import dev.tenon.client.internal.engine.schedule.Futures;
import dev.tenon.client.internal.engine.schedule.Scheduler;
import dev.tenon.client.internal.moves.Removals;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.Progress;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Results;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Destroys or forgets the old object of one change. */
record DeleteStep(Pass pass, Ledger ledger, Removals removals, ResourceChange change) {
  CompletableFuture<Done> run(StoredObject planned) {
    ObjectAddress address = ledger.oldObjectOf(change);
    Subject subject = pass.subject(address, change.provider());
    if (change.action() == Action.FORGET) {
      return pass.reporting(
          address,
          Progress.Work.FORGET,
          change.before(),
          () -> ledger.remove(address),
          done -> subject.absent());
    }
    return pass.connect(subject)
        .thenCompose(
            calls ->
                pass.reporting(
                    address,
                    Progress.Work.DELETE,
                    change.before(),
                    () -> provision(subject, planned).thenCompose(done -> destroy(calls, planned)),
                    done -> subject.absent()));
  }

  /** A tainted or deposed object was never, or is no longer, in service. */
  private CompletableFuture<Done> provision(Subject subject, StoredObject planned) {
    ResourceBlock block = subject.block();
    RemovedBlock removed = block == null ? removals.covering(subject.instance().config()) : null;
    List<ProvisionerBlock> provisioners =
        block != null ? block.provisioners() : removed != null ? removed.provisioners() : List.of();
    if (provisioners.isEmpty() || planned.tainted() || subject.address().isDeposed()) {
      return Futures.done();
    }
    return new Provisioning(
            pass,
            subject.address(),
            pass.evaluation().detached(subject.instance()).withSelf(change.before()))
        .run(provisioners, true);
  }

  private CompletableFuture<Done> destroy(Calls calls, StoredObject planned) {
    Subject subject = calls.subject().since(change.before(), planned);
    RemoteObject old = subject.remote(subject.absent(), planned);
    Bytes privateData =
        change.action() == Action.DELETE ? Bytes.of(change.privateData()) : old.privateData();
    return calls
        .about(subject)
        .apply(
            change.before(),
            new RemoteObject(subject.absent(), privateData, old.identity()),
            subject.absent())
        .thenCompose(
            reply -> {
              List<Diagnostic> found = new ArrayList<>(subject.place(reply.diagnostics()));
              Results.Applied result = reply.result();
              if (result == null || !result.object().value().isPresent()) {
                pass.wiring().report(found);
                return ledger.remove(subject.address());
              }
              if (!reply.hasErrors()) {
                found.add(
                    subject.blame(
                        "Provider returned invalid result object after apply",
                        List.of("the object was to be destroyed, but is still there")));
              }
              pass.diagnostics().addAll(found);
              RemoteObject left =
                  result
                      .object()
                      .withValue(
                          subject.markedPrior(result.object().value(), planned.sensitivePaths()));
              return ledger
                  .put(subject.address(), subject.stored(left, planned))
                  .thenCompose(done -> CompletableFuture.failedFuture(Scheduler.alreadyReported()));
            });
  }
}
