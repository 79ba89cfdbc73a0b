package dev.tenon.proto.internal.diagnostic;

import dev.tenon.value.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An error or a warning.
 *
 * @param path the attribute that it is about, if a provider or a lifecycle rule named one
 * @param address the object that it is about, such as {@code lab_route.r[0]}, or ""
 * @param cause for a program that embeds Tenon, if Tenon itself failed. It is never printed
 */
public record Diagnostic(
    Severity severity,
    String summary,
    String detail,
    @Nullable SourceRange range,
    @Nullable Path path,
    String address,
    List<Fact> facts,
    @Nullable Throwable cause) {
  /** What a reference near the error stood for, as in {@code var.zones} and {@code is null}. */
  public record Fact(String reference, String statement) {}

  public enum Severity {
    ERROR,
    WARNING
  }

  public static Diagnostic error(String summary, String detail) {
    return new Diagnostic(Severity.ERROR, summary, detail, null, null, "", List.of(), null);
  }

  public static Diagnostic warning(String summary, String detail) {
    return new Diagnostic(Severity.WARNING, summary, detail, null, null, "", List.of(), null);
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }

  public Diagnostic at(@Nullable SourceRange place) {
    return new Diagnostic(severity, summary, detail, place, path, address, facts, cause);
  }

  public Diagnostic atPath(@Nullable Path attribute) {
    return new Diagnostic(severity, summary, detail, range, attribute, address, facts, cause);
  }

  public Diagnostic about(Object object) {
    return new Diagnostic(severity, summary, detail, range, path, object.toString(), facts, cause);
  }

  public Diagnostic withText(String newSummary, String newDetail) {
    return new Diagnostic(severity, newSummary, newDetail, range, path, address, facts, cause);
  }

  public Diagnostic withFacts(List<Fact> found) {
    return new Diagnostic(severity, summary, detail, range, path, address, found, cause);
  }

  Diagnostic causedBy(Throwable failure) {
    return new Diagnostic(severity, summary, detail, range, path, address, facts, failure);
  }

  /** The first cause that one of these has. */
  public static @Nullable Throwable causeIn(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .map(Diagnostic::cause)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  public Diagnostic asError() {
    return new Diagnostic(Severity.ERROR, summary, detail, range, path, address, facts, cause);
  }

  public Diagnostic asWarning() {
    return new Diagnostic(Severity.WARNING, summary, detail, range, path, address, facts, cause);
  }

  /** To be thrown by code that cannot go on. */
  public DiagnosticException exception() {
    return new DiagnosticException(List.of(this));
  }
}
