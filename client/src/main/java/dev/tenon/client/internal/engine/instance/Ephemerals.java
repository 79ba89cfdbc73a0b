package dev.tenon.client.internal.engine.instance;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.eval.InstanceScope;
import dev.tenon.client.internal.engine.providers.Calls;
import dev.tenon.client.internal.engine.providers.Subject;
import dev.tenon.client.internal.engine.schedule.Done;
import dev.tenon.client.internal.engine.schedule.Futures;
import dev.tenon.client.internal.plan.Progress;
import dev.tenon.proto.internal.lifecycle.SchemaValues;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.Expansion;
import dev.tenon.value.Mark;
import dev.tenon.value.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The ephemeral resources that are open. They are renewed when due, and closed newest first. */
public final class Ephemerals {
  private static final class Lease {
    final Calls calls;
    Bytes privateData;
    CompletableFuture<Done> renewal = Futures.done();
    boolean closing;

    Lease(Calls calls, Bytes privateData) {
      this.calls = calls;
      this.privateData = privateData;
    }
  }

  private final Deque<Lease> open = new ArrayDeque<>();

  /** The value is unknown while the configuration is, or if the resource must {@code wait}. */
  public CompletableFuture<Value> open(
      Pass pass, ResourceBlock block, InstanceScope scope, Expansion expansion, boolean wait) {
    pass.checkPreconditions(block, scope);
    Subject subject = pass.subject(block, scope);
    Value config = Arguments.of(subject, scope, pass.wiring());
    return pass.connect(subject)
        .thenCompose(
            calls ->
                calls
                    .validate(config, expansion)
                    .thenCompose(
                        valid ->
                            wait || !config.isWhollyKnown()
                                ? completedFuture(
                                    SchemaValues.deferredRead(subject.schema().block(), config))
                                : lease(pass, calls, config)))
        .thenApply(
            value -> {
              Value marked = subject.marked(value, config).mark(Mark.EPHEMERAL);
              return pass.checkPostconditions(block, scope, marked);
            });
  }

  private CompletableFuture<Value> lease(Pass pass, Calls calls, Value config) {
    return reported(pass, calls, Progress.Work.OPEN, () -> calls.open(config))
        .thenApply(
            opened -> {
              Lease lease = new Lease(calls, opened.privateData());
              open.push(lease);
              renewAt(pass, lease, opened.renewAt());
              return opened.value();
            });
  }

  private void renewAt(Pass pass, Lease lease, @Nullable Instant due) {
    if (due != null) {
      long delay = Math.max(0, Duration.between(Instant.now(), due).toMillis());
      CompletableFuture.delayedExecutor(delay, TimeUnit.MILLISECONDS, pass.wiring().loop()::later)
          .execute(() -> renew(pass, lease));
    }
  }

  private void renew(Pass pass, Lease lease) {
    if (!lease.closing) {
      lease.renewal =
          pass.scheduler()
              .all(
                  List.of(
                      reported(
                              pass,
                              lease.calls,
                              Progress.Work.RENEW,
                              () -> lease.calls.renew(lease.privateData))
                          .thenApply(
                              renewed -> {
                                lease.privateData = renewed.privateData();
                                renewAt(pass, lease, renewed.renewAt());
                                return Done.DONE;
                              })));
    }
  }

  void closeAll(Pass pass) {
    while (!open.isEmpty()) {
      Lease lease = open.pop();
      lease.closing = true;
      CompletableFuture<Done> closed =
          lease
              .renewal
              .exceptionally(reported -> Done.DONE)
              .thenCompose(
                  idle ->
                      reported(
                          pass,
                          lease.calls,
                          Progress.Work.CLOSE,
                          () -> lease.calls.close(lease.privateData)));
      pass.wiring()
          .loop()
          .await(pass.scheduler().all(List.of(closed)).exceptionally(reported -> Done.DONE));
    }
  }

  private static <T> CompletableFuture<T> reported(
      Pass pass, Calls calls, Progress.Work work, Supplier<CompletableFuture<T>> call) {
    Value nothing = calls.subject().absent();
    return pass.reporting(calls.subject().address(), work, nothing, call, result -> nothing);
  }
}
