package dev.tenon.client.internal.engine.instance;

import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.eval.Leaks;
import dev.tenon.client.internal.engine.providers.Calls;
import dev.tenon.client.internal.engine.providers.Subject;
import dev.tenon.client.internal.engine.schedule.Futures;
import dev.tenon.client.internal.engine.secrets.UnstoredParts;
import dev.tenon.client.internal.plan.Progress;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Reads data sources. */
public final class DataReads {
  private DataReads() {}

  /** The result has its marks. */
  public static CompletableFuture<Value> read(Pass pass, Calls calls, Value config) {
    Subject subject = calls.subject();
    pass.wiring().gone().refuse(config, subject.address(), subject.range());
    return pass.reporting(
        subject.address(),
        Progress.Work.READ,
        subject.absent(),
        () ->
            calls
                .readData(config)
                .thenApply(
                    found ->
                        EchoCheck.run(calls, config, RemoteObject.of(subject.marked(found, config)))
                            .value()),
        UnstoredParts::hide);
  }

  /** A check block's data source only ever warns, and is unknown if it fails. */
  public static CompletableFuture<Value> forgivingInCheck(
      Pass pass, ResourceBlock block, Supplier<CompletableFuture<Value>> work) {
    if (block.check().isEmpty()) {
      return work.get();
    }
    return Futures.attempt(work)
        .exceptionally(
            failure -> {
              if (!(Futures.unwrap(failure) instanceof DiagnosticException problem)
                  || problem.diagnostics().stream().anyMatch(Leaks::isLeak)) {
                throw Futures.unwrap(failure);
              }
              problem.diagnostics().forEach(error -> pass.diagnostics().add(error.asWarning()));
              return Value.unknown(Type.DYNAMIC);
            });
  }
}
