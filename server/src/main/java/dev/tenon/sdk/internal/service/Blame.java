package dev.tenon.sdk.internal.service;

import com.google.common.reflect.Reflection;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.internal.spi.AuthorCode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells from an exception's stack trace whose code threw it. */
final class Blame {
  /** The SDK, and what it calls by itself. */
  private static final List<String> OWN_PACKAGES =
      List.of(
          "dev.tenon.sdk.internal.",
          "dev.tenon.proto.",
          "dev.tenon.value.",
          "java.",
          "jdk.",
          "sun.",
          "org.slf4j.",
          "ch.qos.logback.",
          "com.google.common.",
          "com.fasterxml.jackson.");

  private Blame() {}

  /**
   * Whether an operation threw it, and each of its causes, with none of the author's code running.
   */
  static boolean isOnSdk(Throwable failure) {
    return Failures.chain(failure)
        .allMatch(
            it ->
                Stream.of(it.getStackTrace()).anyMatch(Blame::startsOperation)
                    && authorsFrames(it).isEmpty());
  }

  /** The last line that ran in the package of the author's handler, rather than in a library. */
  static Optional<StackTraceElement> line(Throwable failure) {
    List<StackTraceElement> frames =
        authorsFrames(failure).stream()
            .filter(it -> !isIn(it, AuthorCode.class) && !isIn(it, Provider.class))
            .toList();
    return frames.stream()
        .filter(it -> packageOf(it).equals(packageOf(frames.get(frames.size() - 1))))
        .findFirst();
  }

  private static List<StackTraceElement> authorsFrames(Throwable failure) {
    return Stream.of(failure.getStackTrace())
        .takeWhile(it -> !startsOperation(it))
        .filter(
            it ->
                isIn(it, AuthorCode.class)
                    || OWN_PACKAGES.stream().noneMatch(it.getClassName()::startsWith))
        .toList();
  }

  private static boolean startsOperation(StackTraceElement frame) {
    return isIn(frame, Operation.class) && frame.getMethodName().equals("attempt");
  }

  private static boolean isIn(StackTraceElement frame, Class<?> type) {
    return (frame.getClassName() + "$").startsWith(type.getName() + "$");
  }

  private static String packageOf(StackTraceElement frame) {
    return Reflection.getPackageName(frame.getClassName());
  }
}
