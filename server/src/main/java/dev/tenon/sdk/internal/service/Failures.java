package dev.tenon.sdk.internal.service;

import static java.util.stream.Collectors.joining;

import dev.tenon.proto.internal.diagnostic.Crashes;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.text.Quoting;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts what an operation threw into words for users. */
final class Failures {
  private static final int MOST_CAUSES_SHOWN = 5;

  /** A chain of causes can be a circle. */
  private static final int MOST_CAUSES_SEARCHED = 50;

  private Failures() {}

  /** Whether it was thrown to say something, and so has words of its own. */
  static boolean isDeliberate(Throwable failure) {
    return failure instanceof DiagnosticException
        || find(failure, ProviderException.class).isPresent()
        || find(failure, Deferral.class).isPresent();
  }

  /** {@code doing} is such as {@code acme_cluster: create}. */
  static List<Diagnostic> explain(Throwable failure, String doing, Subject subject) {
    if (failure instanceof DiagnosticException explained) {
      return explained.diagnostics();
    }
    return find(failure, ProviderException.class)
        .map(own -> own.errors().stream().flatMap(it -> inOwnWords(it, subject)).toList())
        .orElseGet(
            () ->
                List.of(
                    find(failure, Deferral.class)
                        .map(deferral -> tooEarly(deferral, doing))
                        .orElseGet(() -> unexpected(failure, doing + " failed"))));
  }

  private static Stream<Diagnostic> inOwnWords(ProviderException own, Subject subject) {
    Diagnostic error = Diagnostic.error(own.summary(), own.detail());
    if (own.attribute().isEmpty()) {
      return Stream.of(error);
    }
    String written = own.attribute().get();
    AttributePaths.Resolved place = AttributePaths.resolve(written, subject.type().get());
    Optional<Diagnostic> misplaced =
        place
            .mistake()
            .map(
                mistake ->
                    Diagnostic.error(
                        "Provider named an unknown attribute",
                        "%s: the error %s points at %s. %s\n\nThis is a fault in the provider."
                            .formatted(
                                subject.name(), Quoting.quote(own.summary()), written, mistake)));
    return Stream.concat(Stream.of(at(place.path(), error)), misplaced.stream());
  }

  private static Diagnostic tooEarly(Deferral deferral, String doing) {
    return Diagnostic.error(
        doing + " is not possible yet",
        "It must wait for a later run, because %s. Apply what it depends on first, with -target."
            .formatted(deferral.getMessage()));
  }

  private static Diagnostic unexpected(Throwable failure, String summary) {
    if (!Blame.isOnSdk(failure)) {
      String line =
          Blame.line(failure)
              .map(it -> "\nThrown at " + it.getFileName() + ":" + it.getLineNumber())
              .orElse("");
      return Diagnostic.error(summary, Crashes.detail(causes(failure) + line));
    }
    if (failure instanceof ValueException unfit) {
      String subject = unfit.path().isRoot() ? "The object:" : unfit.path().toString();
      return at(unfit.path(), Diagnostic.error(summary, subject + " " + unfit.getMessage() + "."));
    }
    return Diagnostic.error(
        summary,
        causes(failure) + "\n\nThis failed in Tenon's SDK, not in the provider's own code.");
  }

  private static Diagnostic at(Path path, Diagnostic error) {
    return error.atPath(path.isRoot() ? null : path);
  }

  /** The first of this class among a failure and its causes. */
  static <T extends Throwable> Optional<T> find(Throwable failure, Class<T> wanted) {
    return chain(failure).filter(wanted::isInstance).map(wanted::cast).findFirst();
  }

  static Stream<Throwable> chain(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(MOST_CAUSES_SEARCHED);
  }

  static String causes(Throwable failure) {
    return chain(failure)
        .limit(MOST_CAUSES_SHOWN)
        .map(
            cause ->
                cause.getClass().getSimpleName()
                    + (cause.getMessage() == null ? "" : ": " + cause.getMessage()))
        .collect(joining("\nCaused by "));
  }

  /**
   * At the debug level, since the error says enough, and a test that expects it must stay quiet.
   */
  static void log(Throwable failure, String doing, Secrets secrets) {
    if (failure instanceof ProviderException own && !own.errors().contains(own)) {
      own.errors().forEach(part -> log(part, doing, secrets));
    } else if (!isDeliberate(failure) || failure.getCause() != null) {
      Logger log = LoggerFactory.getLogger(Provider.class);
      if (log.isDebugEnabled()) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        log.debug("{} failed: {}", doing, secrets.hideIn(trace.toString()));
      }
    }
  }
}
