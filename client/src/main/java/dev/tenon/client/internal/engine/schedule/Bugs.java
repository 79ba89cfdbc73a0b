package dev.tenon.client.internal.engine.schedule;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.util.Arrays;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;

/** Turns a fault of Tenon's own into an error. Its message is left out, as it may hold a value. */
final class Bugs {
  private Bugs() {}

  static Diagnostic describe(RuntimeException bug) {
    Throwable cause =
        bug instanceof CompletionException && bug.getCause() != null ? bug.getCause() : bug;
    if (cause instanceof OutOfMemoryError) {
      return Diagnostic.error("Out of memory", "The run needs more memory than Java was given.");
    }
    String places =
        Arrays.stream(cause.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("dev.tenon."))
            .limit(4)
            .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
            .collect(Collectors.joining(", "));
    return Diagnostic.error(
        "Internal error",
        "This is a bug in Tenon; please report it. "
            + cause.getClass().getSimpleName()
            + " in "
            + places
            + ".");
  }
}
