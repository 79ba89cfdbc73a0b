package dev.tenon.client.internal.state;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The one owner of the state during an apply. */
@SuppressWarnings("DoNotCallSuggester")
public final class StateWriter implements AutoCloseable {
  private StateWriter() {}

  /** Starts from {@code starting}, which may differ from what is stored: refreshed, or moved. */
  public static StateWriter begin(StateStore store, State starting) {
    throw new UnsupportedOperationException();
  }

  /** Completes when all the changes are durable, or fails with a {@link DiagnosticException}. */
  public CompletableFuture<Void> record(List<ObjectChange> changes) {
    throw new UnsupportedOperationException();
  }

  /** Writes the state, and returns it. If that fails, the error says where the work is kept. */
  public State finish(Map<String, StoredOutput> outputs, List<CheckResult> checkResults) {
    throw new UnsupportedOperationException();
  }

  /** Finishes with the starting outputs, unless {@link #finish} has been called. */
  @Override
  public void close() {
    throw new UnsupportedOperationException();
  }
}
