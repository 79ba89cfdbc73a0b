package dev.tenon.client.internal.state;

import dev.tenon.testing.Cli;
import java.io.IOException;

/** A {@code tofu apply} that holds the lock while it waits for approval. */
public final class WaitingTofu implements AutoCloseable {
  private final Process process;

  public WaitingTofu(Cli tofu) throws IOException {
    process = OwnProcess.startUntil("Enter a value", tofu, "apply");
  }

  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** Declines the plan. */
  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
  }
}
