package dev.tenon.sdk;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.tenon.sdk.internal.spi.CancelActions;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;

/** One operation in progress, and the way to tell the host more than a result. */
public interface Call {
  /** Shows the user a warning. */
  void warn(String summary, String detail);

  /**
   * Records how far a create, update or delete has come. If the operation then throws, this is what
   * is saved; after a create it is tainted, so the next apply replaces it.
   *
   * @param object a record of the resource's own type
   */
  void checkpoint(Record object);

  /**
   * The provider's own notes on this object, which users do not see but state files hold. Changes
   * to the map are kept.
   */
  Map<String, String> privateState();

  /**
   * Whether the host has asked the provider to stop, or the operation's time is up. The thread is
   * interrupted at the same moment, and what was given to {@link #onCancel} runs.
   */
  boolean isCancelled();

  /**
   * Says how to end blocking work that an interrupt does not end, such as a read from a socket or a
   * JDBC statement: {@code call.onCancel(socket)} or {@code call.onCancel(statement::cancel)}. If
   * this call is cancelled, the action runs once, on a thread of its own.
   *
   * @return withdraws the action when it is closed, as the end of the call does
   * @throws CancellationException if the call is cancelled already, so that the work does not
   *     start. The action has then run
   */
  default Registration onCancel(AutoCloseable action) {
    if (isCancelled()) {
      throw CancelActions.tooLateFor(action);
    }
    return () -> {};
  }

  /**
   * Pauses. {@link Retry} and {@link Waiter} pause with this.
   *
   * @throws CancellationException as soon as the call is cancelled
   */
  default void sleep(Duration pause) {
    CountDownLatch cancelled = new CountDownLatch(1);
    Registration waking = onCancel(cancelled::countDown);
    try (waking) {
      if (cancelled.await(NANOSECONDS.convert(pause), NANOSECONDS) || isCancelled()) {
        throw new CancellationException();
      }
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  /** When the operation's time is up, if its resource has {@link Timeouts}. */
  Optional<Instant> deadline();

  /** Tells the user how far an {@link Action} is. In any other operation it is logged. */
  void progress(String message);

  /** Asks for {@link Ephemeral#renew} to be called at this time. Only for ephemeral resources. */
  void renewAt(Instant time);

  /**
   * Puts a plan, read, import or open off to a later run, because something that it needs does not
   * exist yet: {@code throw call.defer("the cluster is not up")}. Under a host that cannot defer it
   * is an error, with this reason.
   */
  RuntimeException defer(String reason);

  /**
   * What the calling module wrote in its {@code provider_meta} block, if it has one.
   *
   * @param record the record given to {@link Provider.Builder#meta}
   */
  <M extends Record> Optional<M> meta(Class<M> record);

  /** Compares two records of the resource's own type, or of a type that is nested in it. */
  default <T extends Record> Changes<T> changes(T prior, T planned) {
    throw new UnsupportedOperationException(
        getClass().getName() + " cannot compare records. In a test, use FakeCall.");
  }

  /**
   * The version that the host gave when it configured the provider, such as {@code 1.11.5}. Tenon
   * gives the version of the language that it stands for.
   */
  default Optional<String> coreVersion() {
    return Optional.empty();
  }

  /** The provider's own {@linkplain Provider.Builder#version version}. */
  default Optional<String> providerVersion() {
    return Optional.empty();
  }

  /** An action that waits for a cancellation. */
  interface Registration extends AutoCloseable {
    /** Withdraws the action, unless it has started. */
    @Override
    void close();
  }
}
