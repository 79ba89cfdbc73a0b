package dev.tenon.client.internal.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testing.Cli;
import java.io.IOException;

/** A {@code tofu apply} that holds the lock while it waits for approval. */
public final class WaitingTofu implements AutoCloseable {
  private final Process process;

  public WaitingTofu(Cli tofu) throws IOException {
    process = tofu.command("apply", "-no-color").redirectErrorStream(true).start();
    StringBuilder printed = new StringBuilder();
    while (printed.indexOf("Enter a value") < 0) {
      int next = process.getInputStream().read();
      assertThat(next).as("tofu ended with: %s", printed).isNotNegative();
      printed.append((char) next);
    }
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
