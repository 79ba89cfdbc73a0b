package dev.tenon.proto.internal.diagnostic;

import java.util.List;
import java.util.stream.Collectors;

/** A failure that is explained to users by its diagnostics, never by a stack trace. */
public final class DiagnosticException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Diagnostic> diagnostics;

  public DiagnosticException(List<Diagnostic> diagnostics) {
    super(null, Diagnostic.causeIn(diagnostics), false, false);
    this.diagnostics = List.copyOf(diagnostics);
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  @Override
  public String getMessage() {
    return diagnostics.stream()
        .map(problem -> problem.summary() + ": " + problem.detail())
        .collect(Collectors.joining("\n"));
  }
}
