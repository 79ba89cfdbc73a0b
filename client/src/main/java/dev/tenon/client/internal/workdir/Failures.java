package dev.tenon.client.internal.workdir;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.OwnFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** Turns whatever a command threw into diagnostics, so that nobody is shown a stack trace. */
public final class Failures {
  private Failures() {}

  public static List<Diagnostic> explain(Throwable failure) {
    Throwable cause = failure.getCause();
    if (failure instanceof DiagnosticException explained) {
      return explained.diagnostics();
    }
    if (cause != null
        && (failure instanceof CompletionException
            || failure instanceof ExecutionException
            || failure instanceof UncheckedIOException)) {
      return explain(cause);
    }
    return List.of(describe(failure));
  }

  private static Diagnostic describe(Throwable failure) {
    if (failure instanceof IOException problem) {
      return Diagnostic.error("Cannot read or write a file", FileProblems.describe(problem) + ".");
    }
    if (failure instanceof InvalidPathException problem) {
      return Diagnostic.error("Invalid path", problem.getMessage() + ".");
    }
    return OwnFailure.of(failure);
  }
}
