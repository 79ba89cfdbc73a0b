package dev.tenon.sdk.internal.service;

import dev.tenon.proto.internal.text.GoDurations;
import dev.tenon.sdk.Call;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Ends the work of one operation, when the host stops or the time is up: it interrupts the thread,
 * and runs the author's actions.
 */
final class Cancellation {
  /**
   * Why an operation was cancelled.
   *
   * @param phrase follows the operation's name in a message
   */
  record Reason(String phrase, boolean isTimeout) {
    static final Reason STOP = new Reason("was stopped", false);
  }

  private final Thread thread = Thread.currentThread();
  private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
  private final Set<Runnable> waiting = new LinkedHashSet<>();
  private Runnable ifIgnored = () -> {};
  private volatile CompletableFuture<Void> actions = CompletableFuture.completedFuture(null);
  private volatile boolean over;
  private volatile @Nullable Reason reason;
  private volatile @Nullable Instant deadline;

  @SuppressWarnings("FutureReturnValueIgnored") // The stage only cancels, which cannot fail.
  void limitTo(Duration limit) {
    deadline = Instant.now().plus(limit);
    finished
        .completeOnTimeout(false, limit.toNanos(), TimeUnit.NANOSECONDS)
        .thenAccept(
            inTime -> {
              if (!inTime) {
                cancel(new Reason("timed out after " + GoDurations.format(limit), true));
              }
            });
  }

  /** What to do if the operation still runs when its grace has passed. */
  synchronized void ifIgnored(Runnable reaction) {
    ifIgnored = reaction;
  }

  /** Never blocks, since a stop arrives on the thread that serves all calls. */
  synchronized void cancel(Reason why) {
    if (isCancelled()) {
      return;
    }
    reason = why;
    actions =
        Threads.all(
            waiting.stream().map(it -> CompletableFuture.runAsync(it, Threads.POOL)).toList());
    thread.interrupt();
    Runnable reaction = ifIgnored;
    CompletableFuture.delayedExecutor(Threads.GRACE.toNanos(), TimeUnit.NANOSECONDS, Threads.POOL)
        .execute(
            () -> {
              if (!over) {
                reaction.run();
              }
            });
  }

  /** Empty if it is too late. */
  synchronized Optional<Call.Registration> register(Runnable action) {
    if (isCancelled()) {
      return Optional.empty();
    }
    waiting.add(action);
    return Optional.of(() -> withdraw(action));
  }

  private void withdraw(Runnable action) {
    synchronized (this) {
      waiting.remove(action);
    }
    // One that has started must not hit what the author does next with the same connection.
    Threads.await(actions, Threads.GRACE);
  }

  /** From here on the thread is left alone, since it goes on to other work. */
  void finish() {
    synchronized (this) {
      over = true;
      waiting.clear();
    }
    finished.complete(true);
    Threads.await(actions, Threads.GRACE);
    Thread.interrupted();
  }

  /** Also true once the operation is over, for work that it has left running. */
  boolean isCancelled() {
    return over || reason != null;
  }

  Optional<Reason> reason() {
    return Optional.ofNullable(reason);
  }

  Optional<Instant> deadline() {
    return Optional.ofNullable(deadline);
  }
}
