package dev.tenon.proto.internal.provider;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A provider's answer.
 *
 * @param result absent only beside an error or a deferral; a failed apply may have both
 * @param deferral why the provider put the work off, if it did
 */
public record Reply<T>(
    @Nullable T result, List<Diagnostic> diagnostics, @Nullable Deferral deferral) {
  public enum Deferral {
    UNKNOWN,
    RESOURCE_CONFIG_UNKNOWN,
    PROVIDER_CONFIG_UNKNOWN,
    ABSENT_PREREQ
  }

  public Reply {
    diagnostics = List.copyOf(diagnostics);
  }

  public static <T> Reply<T> of(T result) {
    return of(result, List.of());
  }

  public static <T> Reply<T> of(T result, List<Diagnostic> diagnostics) {
    return new Reply<>(result, diagnostics, null);
  }

  public static <T> Reply<T> failed(Diagnostic error) {
    return failed(List.of(error));
  }

  public static <T> Reply<T> failed(List<Diagnostic> diagnostics) {
    return new Reply<>(null, diagnostics, null);
  }

  public boolean hasErrors() {
    for (Diagnostic diagnostic : diagnostics) {
      if (diagnostic.isError()) {
        return true;
      }
    }
    return false;
  }

  /** The result. Throws all the diagnostics if there is an error, or no result. */
  public T orThrow() {
    if (hasErrors()) {
      throw new DiagnosticException(diagnostics);
    }
    if (result == null) {
      throw Diagnostic.error(
              "Provider gave no result",
              deferral == null
                  ? "Its reply has neither a result nor an error."
                  : "It put the work off until a later run (" + deferral + ").")
          .exception();
    }
    return result;
  }
}
