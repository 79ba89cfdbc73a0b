package dev.tenon.sdk;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Repeats work that fails for a passing reason. It is immutable, so it can be a constant.
 *
 * <pre>{@code
 * Retry.on(Throttled.class).get(call, () -> api.create(request));
 * }</pre>
 *
 * <p>Pauses double from 200 ms to 10 s, and each is shortened by up to a quarter, at random. It
 * goes on until the call is cancelled or, if the call has no deadline, for ten minutes.
 */
public final class Retry {
  private final Predicate<? super Exception> passing;
  private final Backoff backoff;

  private Retry(Predicate<? super Exception> passing, Backoff backoff) {
    this.passing = passing;
    this.backoff = backoff;
  }

  /** Tries again after an exception of this class. */
  public static Retry on(Class<? extends Exception> passing) {
    return when(passing::isInstance);
  }

  /** Tries again after an exception that passes this test. */
  public static Retry when(Predicate<? super Exception> passing) {
    return new Retry(passing, Backoff.DEFAULT);
  }

  /** With pauses that double from {@code first} to {@code longest}. */
  public Retry pausing(Duration first, Duration longest) {
    return new Retry(passing, backoff.pausing(first, longest));
  }

  /** Gives up after this long, or when the call is cancelled. It cuts no attempt short. */
  public Retry atMost(Duration limit) {
    return new Retry(passing, backoff.atMost(limit));
  }

  /**
   * The result of the first attempt that succeeds.
   *
   * @throws CancellationException if the call is cancelled, with the last failure as its cause
   * @throws Exception a failure that is not passing, or the last one when it gives up
   */
  public <T extends @Nullable Object> T get(Call call, Callable<T> attempt) throws Exception {
    Backoff.Pauses pauses = backoff.start(call);
    while (true) {
      try {
        return attempt.call();
      } catch (Exception failure) {
        if (failure instanceof InterruptedException
            || !passing.test(failure)
            || !pauseAfter(failure, pauses)) {
          throw failure;
        }
      }
    }
  }

  /** As {@link #get}, for work without a result. */
  public void run(Call call, Attempt attempt) throws Exception {
    get(
        call,
        () -> {
          attempt.run();
          return true;
        });
  }

  private static boolean pauseAfter(Exception failure, Backoff.Pauses pauses) {
    try {
      return pauses.pause();
    } catch (CancellationException cancelled) {
      CancellationException explained = new CancellationException("It was still trying again.");
      explained.initCause(failure);
      throw explained;
    }
  }

  /** Work without a result. */
  @FunctionalInterface
  public interface Attempt {
    /** Tries once. */
    void run() throws Exception;
  }
}
