package dev.tenon.sdk.internal.service;

import static java.util.stream.Collectors.joining;

import dev.tenon.proto.internal.diagnostic.Crashes;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.ProviderException;
import dev.tenon.value.Path;
import dev.tenon.value.ValueException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Puts what the author's code threw into words for users. */
final class Failures {
  private static final int MOST_CAUSES = 5;

  private Failures() {}

  /** {@code doing} is such as {@code acme_cluster: create}. */
  static List<Diagnostic> explain(
      Throwable failure, String doing, Optional<String> cancellation, Secrets secrets) {
    if (failure instanceof DiagnosticException explained) {
      return explained.diagnostics();
    }
    Diagnostic error = explain(failure, doing, cancellation);
    if (!(failure instanceof ProviderException || failure instanceof Deferral)) {
      StringWriter trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      LoggerFactory.getLogger(Provider.class)
          .error("{} failed: {}", doing, secrets.hideIn(trace.toString()));
    }
    return List.of(error.withText(secrets.hideIn(error.summary()), secrets.hideIn(error.detail())));
  }

  private static Diagnostic explain(
      Throwable failure, String doing, Optional<String> cancellation) {
    if (failure instanceof ProviderException own) {
      return Diagnostic.error(own.summary(), own.detail())
          .atPath(own.attribute().map(Path::of).orElse(null));
    }
    if (failure instanceof Deferral) {
      return Diagnostic.error(
          doing + " is not possible yet",
          "It must wait for a later run, because %s. Apply what it depends on first, with -target."
              .formatted(failure.getMessage()));
    }
    if (failure instanceof ValueException unfit && !unfit.path().isRoot()) {
      return Diagnostic.error(doing + " failed", unfit.path() + " " + unfit.getMessage() + ".")
          .atPath(unfit.path());
    }
    return cancellation.isPresent()
        ? Diagnostic.error(doing + " " + cancellation.get(), causes(failure))
        : Diagnostic.error(doing + " failed", Crashes.detail(causes(failure)));
  }

  private static String causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(MOST_CAUSES)
        .map(
            cause ->
                cause.getClass().getSimpleName()
                    + (cause.getMessage() == null ? "" : ": " + cause.getMessage()))
        .collect(joining("\nCaused by "));
  }
}
