package dev.tenon.proto.internal.wire;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.OwnFailure;
import dev.tenon.value.ValueException;
import java.util.List;
import java.util.concurrent.CompletionException;

/** Turns what went wrong in a call into diagnostics. */
public final class Failures {
  /** The summary of the error for a reply that cannot be decoded. */
  public static final String INVALID_REPLY = "Provider returned an invalid reply";

  private Failures() {}

  /** The failure itself, out of the wrapping that futures give it. */
  public static Throwable cause(Throwable failure) {
    return failure instanceof CompletionException && failure.getCause() != null
        ? failure.getCause()
        : failure;
  }

  /** As the core sees it. */
  public static List<Diagnostic> ofCall(String provider, Rpc rpc, Throwable failure) {
    Throwable cause = cause(failure);
    if (cause instanceof DiagnosticException explained) {
      return explained.diagnostics();
    }
    if (cause instanceof UnsupportedOperationException) {
      return error(
          "Operation not supported", "The provider " + provider + " does not have the call " + rpc);
    }
    if (!(cause instanceof BadMessage || cause instanceof ValueException)) {
      return List.of(OwnFailure.of(cause));
    }
    return error(
        INVALID_REPLY,
        "The reply of the provider " + provider + " to " + rpc + " is invalid: " + reason(cause));
  }

  /** As the provider sees it. */
  static List<Diagnostic> ofServing(Rpc rpc, Throwable failure) {
    Throwable cause = cause(failure);
    return cause instanceof DiagnosticException explained
        ? explained.diagnostics()
        : error("Provider failed", "The provider could not answer " + rpc + ": " + reason(cause));
  }

  static List<Diagnostic> ofRequest(Rpc rpc, RuntimeException failure) {
    return failure instanceof DiagnosticException explained
        ? explained.diagnostics()
        : error("Invalid request", "The request for " + rpc + " is invalid: " + reason(failure));
  }

  /** The message of an unforeseen exception is left out, since it may quote a secret. */
  private static String reason(Throwable cause) {
    if (cause instanceof ValueException problem) {
      return Payloads.explain(problem);
    }
    if (cause instanceof BadMessage) {
      return String.valueOf(cause.getMessage());
    }
    StackTraceElement[] frames = cause.getStackTrace();
    return OwnFailure.withMessage(cause) + (frames.length == 0 ? "" : " at " + frames[0]);
  }

  private static List<Diagnostic> error(String summary, String sentence) {
    return List.of(Diagnostic.error(summary, sentence + "."));
  }
}
