package dev.tenon.sdk;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** How a {@link Retry} or a {@link Waiter} spaces its attempts, and when it gives up. */
record Backoff(Duration first, Duration longest, @Nullable Duration limit) {
  static final Backoff DEFAULT = new Backoff(Duration.ofMillis(200), Duration.ofSeconds(10), null);

  private static final Duration LIMIT_WITHOUT_DEADLINE = Duration.ofMinutes(10);

  Backoff {
    if (first.compareTo(Duration.ZERO) <= 0 || longest.compareTo(first) < 0) {
      throw new IllegalArgumentException(
          "The first pause must be longer than zero, and no longer than the longest.");
    }
    if (limit != null && limit.isNegative()) {
      throw new IllegalArgumentException("The limit must not be negative.");
    }
  }

  Backoff pausing(Duration newFirst, Duration newLongest) {
    return new Backoff(newFirst, newLongest, limit);
  }

  Backoff atMost(Duration newLimit) {
    return new Backoff(first, longest, newLimit);
  }

  Pauses start(Call call) {
    if (call.isCancelled()) {
      throw new CancellationException();
    }
    return new Pauses(call);
  }

  /** The pauses between the attempts at one piece of work. */
  final class Pauses {
    private final Call call;
    private final Duration allowed;
    private Duration next = first;
    private Duration spent = Duration.ZERO;
    private long attemptStart = System.nanoTime();

    private Pauses(Call call) {
      this.call = call;
      // A second more, so that it is the call's own timeout that ends the work and is reported.
      allowed =
          limit != null
              ? limit
              : call.deadline()
                  .map(end -> Duration.between(Instant.now(), end).plusSeconds(1))
                  .orElse(LIMIT_WITHOUT_DEADLINE);
    }

    /** False if the time is up. A pause counts as long as was asked, since a fake call skips it. */
    boolean pause() {
      spent = spent.plusNanos(System.nanoTime() - attemptStart);
      if (spent.compareTo(allowed) >= 0) {
        return false;
      }
      // Calls that were refused together should not all come back together.
      Duration spread = next.dividedBy(100).multipliedBy(ThreadLocalRandom.current().nextInt(25));
      Duration pause = Comparators.min(next.minus(spread), allowed.minus(spent));
      call.sleep(pause);
      spent = spent.plus(pause);
      next = Comparators.min(next.multipliedBy(2), longest);
      attemptStart = System.nanoTime();
      return true;
    }

    Duration allowed() {
      return allowed;
    }
  }
}
