package dev.tenon.sdk;

import dev.tenon.proto.internal.text.GoDurations;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Asks a service again until something has happened. It is immutable, and pauses and gives up as
 * {@link Retry} does.
 *
 * <pre>{@code
 * Waiter.until("the cluster is ready").poll(call, () -> api.get(id), Cluster::isReady);
 * }</pre>
 */
public final class Waiter {
  private final String condition;
  private final Backoff backoff;

  private Waiter(String condition, Backoff backoff) {
    this.condition = condition;
    this.backoff = backoff;
  }

  /** Starts with what is awaited, in words that follow "until" in an error. */
  public static Waiter until(String condition) {
    return new Waiter(condition, Backoff.DEFAULT);
  }

  /** With pauses that double from {@code first} to {@code longest}. */
  public Waiter pausing(Duration first, Duration longest) {
    return new Waiter(condition, backoff.pausing(first, longest));
  }

  /** Gives up after this long, or when the call is cancelled. It cuts no question short. */
  public Waiter atMost(Duration limit) {
    return new Waiter(condition, backoff.atMost(limit));
  }

  /**
   * The first answer that is {@code done}. An exception of either function ends the wait, so throw
   * one for a state that will never lead there.
   *
   * @throws CancellationException if the call is cancelled
   * @throws ProviderException when it gives up
   */
  public <T extends @Nullable Object> T poll(
      Call call, Callable<T> question, Predicate<? super T> done) throws Exception {
    Backoff.Pauses pauses = backoff.start(call);
    T answer = question.call();
    while (!done.test(answer)) {
      pause(pauses);
      answer = question.call();
    }
    return answer;
  }

  private void pause(Backoff.Pauses pauses) {
    String waiting = "It was still waiting until " + condition + ".";
    try {
      if (!pauses.pause()) {
        throw new ProviderException(
            "The provider gave up after " + GoDurations.format(pauses.allowed()), waiting);
      }
    } catch (CancellationException cancelled) {
      throw new CancellationException(waiting);
    }
  }
}
