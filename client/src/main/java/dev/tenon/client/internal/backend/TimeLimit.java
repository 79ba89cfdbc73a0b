package dev.tenon.client.internal.backend;

import static java.util.Objects.requireNonNull;

import dev.tenon.client.internal.net.Http;
import dev.tenon.client.internal.net.Tls;
import dev.tenon.client.internal.state.StateStorage.Unanswered;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.OwnFailure;
import dev.tenon.proto.internal.net.Proxies;
import dev.tenon.proto.internal.plugin.Networking;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;

/**
 * How long one call to a backend may take. Sockets have no limit on writing, and none on a server
 * that answers drop by drop, so the call runs on a thread that can be left behind.
 */
public record TimeLimit(Duration base) {
  private static final String VARIABLE = "TENON_BACKEND_TIMEOUT";
  private static final long BYTES_PER_EXTRA_SECOND = 64 << 10;

  public static TimeLimit of(Workplace place) {
    String seconds = place.firstVariable(VARIABLE);
    if (!seconds.matches("([1-9][0-9]{0,5})?")) {
      throw Diagnostic.error(
              "Invalid " + VARIABLE, "It must be a whole number of seconds from 1 to 999999.")
          .exception();
    }
    return new TimeLimit(Duration.ofSeconds(seconds.isEmpty() ? 30 : Long.parseLong(seconds)));
  }

  /**
   * An interrupt does not end the wait, as a lock must still be released after one.
   *
   * @param bytes how much the call is known to carry so far
   * @throws Unanswered when the time is up. The call's thread is then interrupted.
   */
  public <T> T run(LongSupplier bytes, Callable<T> call) throws IOException {
    FutureTask<T> task = new FutureTask<>(call);
    Networking.daemon("tenon-backend", task).start();
    long start = System.nanoTime();
    boolean isInterrupted = false;
    try {
      while (true) {
        Duration limit = base.plusSeconds(bytes.getAsLong() / BYTES_PER_EXTRA_SECOND);
        long left = limit.toNanos() - (System.nanoTime() - start);
        if (left <= 0 && task.cancel(true)) {
          throw new Unanswered(
              "the server did not answer within %s s (%s sets the limit)"
                  .formatted(limit.toSeconds(), VARIABLE));
        }
        try {
          return task.get(left, TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
          // More bytes may have come meanwhile, which moves the limit.
        } catch (InterruptedException e) {
          isInterrupted = true;
        }
      }
    } catch (ExecutionException e) {
      Throwable cause = requireNonNull(e.getCause());
      if (cause instanceof RuntimeException unchecked) {
        throw unchecked;
      }
      String why =
          cause instanceof LinkageError ? OwnFailure.withMessage(cause) : cause.getMessage();
      throw cause instanceof IOException io ? io : new IOException(why, cause);
    } finally {
      if (isInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /**
   * The same, and when the time is up the call's connection is dropped, so that it sends no more.
   */
  public <T> T run(Http http, LongSupplier bytes, Callable<T> call) throws IOException {
    try {
      return run(bytes, call);
    } catch (Unanswered e) {
      http.close();
      throw e;
    }
  }

  /** A client whose own limits fit this one. */
  public Http http(Proxies proxies, Tls tls) {
    return new Http(proxies, tls, base.dividedBy(2), silence());
  }

  /** For sockets: late enough that it only frees a thread which was left behind. */
  public Duration silence() {
    return base.multipliedBy(2);
  }
}
