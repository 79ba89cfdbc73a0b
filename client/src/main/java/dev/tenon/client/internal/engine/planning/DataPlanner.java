package dev.tenon.client.internal.engine.planning;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.eval.InstanceScope;
import dev.tenon.client.internal.engine.graph.Node;
import dev.tenon.client.internal.engine.instance.Arguments;
import dev.tenon.client.internal.engine.instance.DataReads;
import dev.tenon.client.internal.engine.instance.Pass;
import dev.tenon.client.internal.engine.providers.Subject;
import dev.tenon.client.internal.engine.secrets.UnstoredParts;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.Reason;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.lifecycle.SchemaValues;
import dev.tenon.proto.internal.provider.Expansion;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Value;
import java.util.concurrent.CompletableFuture;

/** Reads one instance of a data source, or puts that off to apply. */
record DataPlanner(Planning planning, ResourceBlock block, InstanceScope scope) {
  /** {@code waits}: something that it depends on is yet to change. */
  CompletableFuture<Value> plan(Expansion expansion, boolean waits) {
    Pass pass = planning.pass();
    Subject subject = pass.subject(block, scope);
    pass.checkPreconditions(block, scope);
    Value config = Arguments.of(subject, scope, pass.wiring());
    pass.wiring().gone().refuse(config, subject.address(), block.range());
    return pass.connect(subject)
        .thenCompose(
            calls ->
                calls
                    .validate(config, expansion)
                    .thenCompose(
                        valid -> {
                          if (!config.isWhollyKnown()) {
                            return completedFuture(
                                putOff(subject, config, Reason.READ_BECAUSE_CONFIG_UNKNOWN));
                          }
                          return waits
                              ? completedFuture(
                                  putOff(subject, config, Reason.READ_BECAUSE_DEPENDENCY_PENDING))
                              : DataReads.read(pass, calls, config)
                                  .thenApply(value -> keep(subject, config, value));
                        }));
  }

  private Value putOff(Subject subject, Value config, Reason reason) {
    Pass pass = planning.pass();
    Value planned =
        subject.marked(
            SchemaValues.deferredRead(subject.schema().block(), Marks.strip(config)), config);
    if (planning.options().mode() == PlanMode.NORMAL) {
      planning.draft().objects().remove(subject.address());
      readAtApply(subject, planned, reason);
    }
    pass.evaluation()
        .conditions()
        .postpone(
            new Node.OfResource(subject.instance().config()),
            subject.instance().toString(),
            block.lifecycle().postconditions());
    return subject.unstored().referable(planned, config);
  }

  private Value keep(Subject subject, Value config, Value value) {
    StoredObject earlier =
        planning
            .draft()
            .objects()
            .put(subject.address(), subject.stored(RemoteObject.of(value), null));
    if (!block.check().isEmpty()) {
      readAtApply(subject, value, Reason.READ_BECAUSE_CHECK_NESTED);
    } else if (earlier != null && subject.since(value, earlier).unstored().haveChanged()) {
      // The plan must say that state is to be scrubbed, or to get the value again.
      readAtApply(subject, value, Reason.NONE);
    }
    return planning
        .pass()
        .checkPostconditions(block, scope, subject.unstored().referable(value, config));
  }

  private void readAtApply(Subject subject, Value planned, Reason reason) {
    if (planning.options().mode() == PlanMode.NORMAL) {
      planning
          .draft()
          .add(
              ResourceChange.of(
                      subject.address(),
                      subject.provider(),
                      subject.schema(),
                      Action.READ,
                      subject.absent(),
                      UnstoredParts.hide(planned))
                  .because(reason));
    }
  }
}
