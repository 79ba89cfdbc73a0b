package dev.tenon.testkit.conformance;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.tenon.proto.internal.diagnostic.Crashes;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.provider.Reply;
import java.util.List;
import java.util.Set;

/**
 * A provider's reply, or how the call broke down.
 *
 * @param lost it died, hung, ended the call with a gRPC status or sent what cannot be decoded; the
 *     reply's diagnostics then say which
 */
record Answer<T>(Reply<T> reply, boolean lost) {
  /** Enough for the start of a crash report. */
  private static final int MAX_LINES = 12;

  /** The call was lost, or the SDK answered in place of code that threw or returned nonsense. */
  boolean broke() {
    return lost
        || errors().stream()
            .anyMatch(it -> Crashes.isReportedBy(it) || Crashes.isInvalidResult(it));
  }

  /** The work was done, but the SDK found that its result cannot stand. */
  boolean hasInvalidResult() {
    return reply.hasErrors() && errors().stream().allMatch(Crashes::isInvalidResult);
  }

  boolean accepted() {
    return !lost && !reply.hasErrors();
  }

  /** It answered properly, with an error. */
  boolean refused() {
    return !broke() && reply.hasErrors();
  }

  boolean hasResult() {
    return accepted() && reply.result() != null;
  }

  T result() {
    return requireNonNull(reply.result());
  }

  List<Diagnostic> errors() {
    return reply.diagnostics().stream().filter(Diagnostic::isError).toList();
  }

  /** Texts are not compared, since providers list things in any order. */
  boolean agreesWith(Answer<?> other) {
    return broke() == other.broke() && accepted() == other.accepted();
  }

  /** Two refusals for different reasons do not show that the request was understood. */
  Verdict comparedTo(Answer<?> usual, Object input) {
    return refused() && usual.refused() && !summaries().equals(usual.summaries())
        ? Verdict.MOOT
        : Verdict.of(agreesWith(usual), input, this);
  }

  private Set<String> summaries() {
    return errors().stream().map(Diagnostic::summary).collect(toSet());
  }

  @Override
  public String toString() {
    if (!accepted()) {
      return errors().stream()
          .map(Display::of)
          .flatMap(String::lines)
          .filter(line -> !line.isBlank())
          .limit(MAX_LINES)
          .collect(joining("\n"));
    }
    T result = reply.result();
    return result == null ? "no error" : Display.of(result);
  }
}
