package dev.tenon.client;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.util.List;
import java.util.stream.Collectors;

/** A failure, with every error and warning that explains it. */
public final class TenonException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Problem> problems;

  TenonException(List<Diagnostic> diagnostics) {
    super(
        diagnostics.stream()
            .filter(Diagnostic::isError)
            .map(error -> Problem.of(error).toString())
            .collect(Collectors.joining("\n")),
        Diagnostic.causeIn(diagnostics));
    this.problems = diagnostics.stream().map(Problem::of).toList();
  }

  /**
   * A failure with one cause.
   *
   * @param error what went wrong
   */
  public TenonException(Problem error) {
    super(error.toString());
    this.problems = List.of(error);
  }

  /**
   * The errors, and any warnings that came with them.
   *
   * @return an unmodifiable list
   */
  public List<Problem> problems() {
    return problems;
  }
}
