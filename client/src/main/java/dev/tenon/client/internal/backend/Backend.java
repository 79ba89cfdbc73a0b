package dev.tenon.client.internal.backend;

import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.state.StatePaths;
import dev.tenon.client.internal.state.StateStore;
import dev.tenon.value.Value;
import org.jspecify.annotations.Nullable;

/** A place that keeps the states of workspaces. */
@SuppressWarnings("DoNotCallSuggester")
public final class Backend {
  public static final String DEFAULT_WORKSPACE = "default";

  private Backend() {}

  /**
   * The backend that {@code init} has set the directory up for.
   *
   * @param declared null if the configuration has no backend block
   * @throws DiagnosticException if {@code init} must run first
   */
  public static Backend open(BackendContext context, @Nullable DeclaredBackend declared) {
    throw new UnsupportedOperationException();
  }

  /** The selected workspace, which is known without opening the backend. */
  public static String selectedWorkspace(BackendContext context) {
    throw new UnsupportedOperationException();
  }

  /** Reads another configuration's state, without locking or writing anything. */
  public static State readRemote(
      BackendContext context, String type, Value settings, String workspace) {
    throw new UnsupportedOperationException();
  }

  /** The selected workspace's state, neither locked nor read yet. */
  public StateStore store(StatePaths paths) {
    throw new UnsupportedOperationException();
  }
}
