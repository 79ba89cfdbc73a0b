package dev.tenon.client.internal.state;

import java.time.Duration;

/** The state of one workspace. Every failure is a {@link DiagnosticException}. */
@SuppressWarnings({"DoNotCallSuggester", "UnusedVariable"})
public final class StateStore implements AutoCloseable {
  /**
   * Keeps other runs, OpenTofu's included, away until {@link #close}.
   *
   * @param operation what others are told, such as "OperationTypeApply"
   */
  public void lock(String operation, Duration timeout) {
    throw new UnsupportedOperationException();
  }

  /** The state with all the work in the journal, or {@link State#EMPTY}. */
  public State read() {
    throw new UnsupportedOperationException();
  }

  /** Stores the content of {@code next} if it differs, and returns what is now stored. */
  public State write(State next) {
    throw new UnsupportedOperationException();
  }

  /** Unlocks. */
  @Override
  public void close() {
    throw new UnsupportedOperationException();
  }
}
