package dev.tenon.client.internal.engine.applying;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.eval.InstanceScope;
import dev.tenon.client.internal.engine.instance.Arguments;
import dev.tenon.client.internal.engine.instance.BlockInstances;
import dev.tenon.client.internal.engine.instance.DataReads;
import dev.tenon.client.internal.engine.instance.Pass;
import dev.tenon.client.internal.engine.providers.Subject;
import dev.tenon.client.internal.engine.secrets.UnstoredParts;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.provider.Expansion;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The values, at apply, of data sources and of the objects that stay as they are. */
record Reads(Pass pass, Ledger ledger, Plan plan, ResourceBlock block, InstanceScope scope) {
  /** Reads a data source that the plan put off. */
  CompletableFuture<Value> read(Expansion expansion) {
    return DataReads.forgivingInCheck(
        pass,
        block,
        () -> {
          Subject subject = pass.subject(block, scope);
          pass.checkPreconditions(block, scope);
          Value config = Arguments.of(subject, scope, pass.wiring());
          Arguments.requireWhole(subject, config, pass.wiring());
          return pass.connect(subject)
              .thenCompose(
                  calls ->
                      calls
                          .validate(config, expansion)
                          .thenCompose(valid -> DataReads.read(pass, calls, config)))
              .thenCompose(
                  value ->
                      ledger
                          .put(subject.address(), subject.stored(RemoteObject.of(value), null))
                          .thenApply(
                              done ->
                                  pass.checkPostconditions(
                                      block, scope, subject.unstored().referable(value, config))));
        });
  }

  /**
   * What the plan found, with its unstored parts got again. {@code planned} is its no-op, if any.
   */
  CompletableFuture<Value> unchanged(@Nullable ResourceChange planned) {
    ResourceInstance instance = scope.addressOf(block);
    StoredObject stored = plan.priorState().current(instance);
    if (stored == null) {
      return completedFuture(Value.unknown(Type.DYNAMIC));
    }
    boolean checked = planned != null && planned.action() == Action.NO_OP;
    if (checked || !instance.isManaged()) {
      pass.checkPreconditions(block, scope);
    }
    CompletableFuture<Value> value =
        block.lifecycle().noStore().isEmpty()
            ? completedFuture(
                checked
                    ? requireNonNull(planned).after()
                    : BlockInstances.asStored(pass, instance, stored))
            : withUnstored(stored);
    return checked || !instance.isManaged()
        ? value.thenApply(self -> pass.checkPostconditions(block, scope, self))
        : value;
  }

  private CompletableFuture<Value> withUnstored(StoredObject stored) {
    Subject subject = pass.subject(block, scope);
    UnstoredParts unstored = subject.unstored();
    Value config = Arguments.of(subject, scope, pass.wiring());
    if (subject.instance().isManaged()) {
      return new Recall(pass, ledger, plan)
          .prior(subject, config)
          .thenApply(prior -> unstored.referable(prior.value(), config, pass.wiring().gone()));
    }
    Value planned = BlockInstances.asStored(pass, subject.instance(), stored);
    return pass.connect(subject)
        .thenCompose(calls -> DataReads.read(pass, calls, config))
        .thenApply(found -> unstored.referable(unstored.withGapsFrom(planned, found), config));
  }
}
