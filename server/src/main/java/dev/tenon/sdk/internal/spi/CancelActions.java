package dev.tenon.sdk.internal.spi;

import java.util.concurrent.CancellationException;

/** What every kind of call does with an action that comes after its cancellation. */
public final class CancelActions {
  private CancelActions() {}

  /** Runs the action, and gives the exception that keeps the work from starting. */
  public static CancellationException tooLateFor(AutoCloseable action) {
    CancellationException cancelled = new CancellationException();
    try {
      action.close();
    } catch (Exception failure) {
      cancelled.addSuppressed(failure);
    }
    return cancelled;
  }
}
