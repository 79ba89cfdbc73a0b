package dev.tenon.client.internal.ssh;

import dev.tenon.client.internal.workdir.FileProblems;
import java.io.IOException;

/** Words the failure of work on a path. */
final class PathFailure {
  private PathFailure() {}

  /** The cause is left out if a path is secret, since it may quote any part of that. */
  static IOException of(String work, IOException cause, boolean isSecret) {
    return new IOException(
        isSecret
            ? work + " failed. The cause is not shown, as it may name a sensitive path."
            : work + " failed: " + FileProblems.describe(cause) + ".",
        cause);
  }
}
