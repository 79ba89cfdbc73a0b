package dev.tenon.proto.internal.diagnostic;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import java.util.Arrays;

/** Explains an exception that neither a user nor a provider is to blame for. */
public final class OwnFailure {
  private OwnFailure() {}

  public static Diagnostic of(Throwable failure) {
    return describe(failure).causedBy(failure);
  }

  private static Diagnostic describe(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return Diagnostic.error("Out of memory", "This run needs more memory than Java was given.");
    }
    if (failure instanceof StackOverflowError) {
      return Diagnostic.error("Nesting too deep", "Something in this run is nested too deeply.");
    }
    String unlinked =
        Throwables.getCausalChain(failure).stream()
            .filter(LinkageError.class::isInstance)
            .map(OwnFailure::withMessage)
            .collect(joining(", caused by "));
    if (!unlinked.isEmpty()) {
      return Diagnostic.error(
          "Tenon cannot load a class",
          "A library that Tenon needs is missing from this program, or is of a version that does not fit: %s (%s)."
              .formatted(unlinked, place(failure)));
    }
    return Diagnostic.error(
        "Internal error",
        "This is a bug in Tenon. Please report it, with the command and this: %s (%s)."
            .formatted(failure.getClass().getSimpleName(), place(failure)));
  }

  /** Only a linkage error keeps its message, which names a class. Any other may hold a secret. */
  public static String withMessage(Throwable failure) {
    String name = failure.getClass().getName();
    return failure instanceof LinkageError && failure.getMessage() != null
        ? name + ": " + failure.getMessage().replace('/', '.')
        : name;
  }

  private static String place(Throwable failure) {
    return Arrays.stream(failure.getStackTrace())
        .filter(frame -> frame.getClassName().startsWith("dev.tenon."))
        .limit(3)
        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
        .collect(joining(", "));
  }
}
