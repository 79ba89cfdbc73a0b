package dev.tenon.client.internal.session;

import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Parsing and evaluation recurse as deep as the stated limits on nesting allow. */
public final class DeepStack {
  private static final long STACK_BYTES = 256L << 20;

  private DeepStack() {}

  /** Starts the work on a thread with room for that. */
  public static <T> Future<T> start(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(null, task, "tenon", STACK_BYTES).start();
    return task;
  }
}
