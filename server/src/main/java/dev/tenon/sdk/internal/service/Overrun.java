package dev.tenon.sdk.internal.service;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * What users are told of an operation that was cancelled.
 *
 * @param doing such as {@code acme_cluster: create}
 */
record Overrun(String doing, String verb, Cancellation.Reason reason) {

  /** It failed. {@code thrown} is null if it has said why in an error of its own. */
  Diagnostic cutShort(@Nullable Throwable thrown, boolean hasCheckpoint) {
    String detail =
        thrown == null ? "The other errors of this call may follow from that." : words(thrown);
    boolean mayBeLost = verb.equals("create") && !hasCheckpoint;
    return error(
        mayBeLost
            ? detail
                + "\n\nIf the service made the object and the state lacks it, import or delete it."
            : detail);
  }

  /**
   * It returned a result. A stop does not fail a change that is complete, since that would taint a
   * sound object.
   */
  Diagnostic finished(boolean changes) {
    if (!changes) {
      return error("It returned after that, and its result is not used.");
    }
    if (!reason.isTimeout()) {
      return Diagnostic.warning(doing + " finished after the stop", "What it did stands.");
    }
    return error(
        verb.equals("create")
            ? "It went on, and made the object, which is saved as tainted. The next apply replaces it, unless you untaint it."
            : "It went on, and made the change.");
  }

  Diagnostic abandoned() {
    return error("It went on, and was not waited for.");
  }

  private Diagnostic error(String detail) {
    return Diagnostic.error(doing + " " + reason.phrase(), detail);
  }

  private static String words(Throwable thrown) {
    if (!(thrown instanceof CancellationException)) {
      return Failures.causes(thrown);
    }
    Throwable cause = thrown.getCause();
    return Objects.requireNonNullElse(thrown.getMessage(), "It did not finish.")
        + (cause == null ? "" : "\nCaused by " + Failures.causes(cause));
  }
}
