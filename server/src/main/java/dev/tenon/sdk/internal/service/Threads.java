package dev.tenon.sdk.internal.service;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;

/** Where the author's code runs when it may block. */
final class Threads {
  /** How long cancelled work is given to end. A host kills a provider two seconds after its end. */
  static final Duration GRACE = Duration.ofSeconds(1);

  static final Executor POOL = newPool();

  private Threads() {}

  /** Before Java 24, a virtual thread that waits inside {@code synchronized} holds up others. */
  private static Executor newPool() {
    if (Runtime.version().feature() < 24) {
      return Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "provider-operation");
            thread.setDaemon(true);
            return thread;
          });
    }
    try {
      return (Executor) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This Java has no virtual threads", e);
    }
  }

  static CompletableFuture<Void> all(Collection<CompletableFuture<Void>> work) {
    return CompletableFuture.allOf(work.toArray(CompletableFuture<?>[]::new));
  }

  /** Waits for work to end in any way, and says whether it did so in time. */
  static boolean await(CompletableFuture<?> work, Duration limit) {
    try {
      Uninterruptibles.getUninterruptibly(work, limit);
      return true;
    } catch (ExecutionException | TimeoutException over) {
      return work.isDone();
    }
  }
}
