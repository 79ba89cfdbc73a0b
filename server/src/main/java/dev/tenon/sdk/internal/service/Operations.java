package dev.tenon.sdk.internal.service;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.internal.declaration.ProviderDefinition;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Runs operations, and knows which are in flight. */
final class Operations {
  private final Map<Cancellation, CompletableFuture<Void>> inFlight = new ConcurrentHashMap<>();
  private final AtomicInteger stops = new AtomicInteger();
  private final ProviderDefinition definition;
  private volatile String coreVersion = "";

  Operations(ProviderDefinition definition) {
    this.definition = definition;
  }

  void setCoreVersion(String version) {
    coreVersion = version;
  }

  /** For work that waits for nothing, where changing threads would cost more than the work. */
  <T> CompletableFuture<Reply<T>> runHere(
      Subject subject, String verb, Context context, Operation.Work<T> work) {
    Operation operation = new Operation(subject, verb, context, definition, coreVersion);
    return completedFuture(operation.reply(operation.attempt(work)));
  }

  /**
   * For work that changes nothing. If it ignores its cancellation, the host is answered without it.
   */
  <T> CompletableFuture<Reply<T>> start(
      Subject subject, String verb, Context context, Operation.Work<T> work) {
    return launch(subject, verb, context, false, work);
  }

  /** For work that changes something. It is always waited for, since only it knows what it made. */
  <T> CompletableFuture<Reply<T>> startChange(
      Subject subject, String verb, Context context, Operation.Work<T> work) {
    return launch(subject, verb, context, true, work);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Its outcome goes to the reply.
  private <T> CompletableFuture<Reply<T>> launch(
      Subject subject, String verb, Context context, boolean changes, Operation.Work<T> work) {
    int earlierStops = stops.get();
    CompletableFuture<Reply<T>> reply = new CompletableFuture<>();
    CompletableFuture.supplyAsync(
            () -> {
              Operation operation = new Operation(subject, verb, context, definition, coreVersion);
              operation
                  .cancellation()
                  .ifIgnored(
                      changes
                          ? () -> logWait(operation)
                          : () -> reply.complete(operation.abandon()));
              T result = track(operation, earlierStops, work);
              operation.reportCancellation(changes);
              return operation.reply(result);
            },
            Threads.POOL)
        .handle(
            (done, failure) ->
                failure == null ? reply.complete(done) : reply.completeExceptionally(failure));
    return reply;
  }

  private <T> @Nullable T track(Operation operation, int earlierStops, Operation.Work<T> work) {
    Cancellation cancellation = operation.cancellation();
    CompletableFuture<Void> end = new CompletableFuture<>();
    inFlight.put(cancellation, end);
    try {
      if (stops.get() != earlierStops) {
        cancellation.cancel(Cancellation.Reason.STOP);
      }
      return operation.attempt(work);
    } finally {
      cancellation.finish();
      inFlight.remove(cancellation);
      end.complete(null);
    }
  }

  private static void logWait(Operation operation) {
    LoggerFactory.getLogger(Provider.class)
        .warn(
            "{} was cancelled, and goes on. Call.onCancel can end blocking work.",
            operation.doing());
  }

  void stopAll() {
    stops.incrementAndGet();
    inFlight.keySet().forEach(it -> it.cancel(Cancellation.Reason.STOP));
  }

  /** Completes when the operations that are in flight now have ended, but for the one that asks. */
  CompletableFuture<Void> end(@Nullable Operation asking) {
    Map<Cancellation, CompletableFuture<Void>> others = new HashMap<>(inFlight);
    if (asking != null) {
      others.remove(asking.cancellation());
    }
    return Threads.all(others.values());
  }
}
