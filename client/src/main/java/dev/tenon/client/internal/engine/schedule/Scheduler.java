package dev.tenon.client.internal.engine.schedule;

import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.client.internal.digraph.Digraph;
import dev.tenon.client.internal.machine.Done;
import dev.tenon.client.internal.machine.Futures;
import dev.tenon.client.internal.plan.DeferralException;
import dev.tenon.client.internal.workdir.Failures;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Starts work when its prerequisites have succeeded and a slot is free. A failure is reported once,
 * and stops only what waits for it.
 */
public final class Scheduler {
  private final EventLoop loop;
  private final Diagnostics diagnostics;
  private final BooleanSupplier stopping;
  private final Slots shared;
  private final Map<ProviderSource, Slots> ofProviders = new HashMap<>();
  private boolean halted;

  public Scheduler(
      EventLoop loop, Parallelism parallelism, Diagnostics diagnostics, BooleanSupplier stopping) {
    this.loop = loop;
    this.shared = new Slots(loop, parallelism.inAll());
    parallelism
        .ofProviders()
        .forEach((provider, count) -> ofProviders.put(provider, new Slots(loop, count)));
    this.diagnostics = diagnostics;
    this.stopping = stopping;
  }

  /** To be thrown when the errors are already among the run's diagnostics. */
  public static DiagnosticException alreadyReported() {
    return new DiagnosticException(List.of());
  }

  /** Starts nothing more, and lets what is running finish. */
  public void halt() {
    halted = true;
  }

  /** Runs the loop until the work has ended. Reports a failure, and tells whether it succeeded. */
  public boolean await(CompletableFuture<Done> work) {
    return loop.await(all(List.of(work)).handle((done, failure) -> failure == null));
  }

  /**
   * Runs work for a provider in one of the {@code -parallelism} slots. It waits for the provider's
   * own limit first, so that it keeps no slot from the others meanwhile.
   */
  public <T> CompletableFuture<T> inSlot(
      ProviderSource provider, Supplier<CompletableFuture<T>> work) {
    Supplier<CompletableFuture<T>> inShared = () -> shared.run(() -> unlessStopping(work));
    Slots own = ofProviders.get(provider);
    return own == null ? inShared.get() : own.run(inShared);
  }

  private <T> CompletableFuture<T> unlessStopping(Supplier<CompletableFuture<T>> work) {
    return halted || stopping.getAsBoolean()
        ? CompletableFuture.failedFuture(alreadyReported())
        : Futures.attempt(work);
  }

  /**
   * Ends when all have ended. Reports every failure. Fails if there was one, or else a deferral.
   */
  public CompletableFuture<Done> all(Collection<? extends CompletableFuture<?>> futures) {
    Tally tally = new Tally(futures.size());
    futures.forEach(
        future ->
            Futures.onEnd(
                future, () -> tally.count(tally.takesDeferralOf(future) || succeeded(future))));
    return tally.outcome;
  }

  private static final class Tally {
    private final CompletableFuture<Done> outcome = new CompletableFuture<>();
    private int open;
    private boolean failed;
    private @Nullable DeferralException deferral;

    Tally(int parts) {
      open = parts + 1;
      count(true);
    }

    boolean takesDeferralOf(CompletableFuture<?> ended) {
      if (ended.isCompletedExceptionally()
          && ended.handle((result, failure) -> Futures.unwrap(failure)).join()
              instanceof DeferralException found) {
        deferral = deferral == null ? found : deferral;
        return true;
      }
      return false;
    }

    void count(boolean succeeded) {
      failed |= !succeeded;
      if (--open > 0) {
        return;
      }
      if (failed) {
        outcome.completeExceptionally(alreadyReported());
      } else if (deferral != null) {
        outcome.completeExceptionally(deferral);
      } else {
        outcome.complete(Done.DONE);
      }
    }
  }

  private boolean succeeded(CompletableFuture<?> ended) {
    try {
      Futures.join(ended);
      return true;
    } catch (DiagnosticException failure) {
      diagnostics.addAll(failure.diagnostics());
    } catch (RuntimeException bug) {
      // Other calls may be in flight, and their results must still reach the state.
      diagnostics.addAll(Failures.explain(bug));
    }
    return false;
  }

  /** Runs a graph without cycles on this thread, and tells whether every node succeeded. */
  public <N> boolean run(Digraph<N> graph, Function<N, CompletableFuture<Done>> work) {
    return loop.await(new ReadyQueue<>(graph, work).start());
  }

  private final class ReadyQueue<N> {
    private final Digraph<N> dependents;
    private final Function<N, CompletableFuture<Done>> work;
    private final Map<N, Integer> unmet = new LinkedHashMap<>();
    private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
    private int running;
    private int unfinished;

    ReadyQueue(Digraph<N> graph, Function<N, CompletableFuture<Done>> work) {
      this.dependents = graph.reversed();
      this.work = work;
      graph.nodes().forEach(node -> unmet.put(node, graph.prerequisites(node).size()));
      unfinished = unmet.size();
    }

    CompletableFuture<Boolean> start() {
      unmet.forEach(this::startIfReady);
      finishIfIdle();
      return finished;
    }

    private void startIfReady(N node, int prerequisitesLeft) {
      if (prerequisitesLeft == 0) {
        running++;
        loop.later(
            () -> {
              CompletableFuture<Done> result = unlessStopping(() -> work.apply(node));
              Futures.onEnd(result, () -> end(node, succeeded(result)));
            });
      }
    }

    private void end(N node, boolean succeeded) {
      running--;
      if (succeeded) {
        unfinished--;
        for (N dependent : dependents.prerequisites(node)) {
          startIfReady(dependent, unmet.merge(dependent, -1, Integer::sum));
        }
      }
      finishIfIdle();
    }

    private void finishIfIdle() {
      if (running == 0) {
        finished.complete(unfinished == 0);
      }
    }
  }
}
