package dev.tenon.proto.internal.plugin;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A provider's operating-system process: its output is always read, and it never outlives us. */
final class Child {
  private static final Duration GRACE = Duration.ofSeconds(2);
  private static final long POLL_MILLIS = 100;

  private final Process process;
  private final Watchdog watchdog;
  private final CompletableFuture<Optional<String>> firstLine = new CompletableFuture<>();
  private final CompletableFuture<Void> stderrEnd = new CompletableFuture<>();
  private volatile @Nullable Path socket;

  /** Starts it. {@code output} gets each line but the first of stdout, from several threads. */
  Child(String name, ProcessBuilder command, Consumer<String> output) throws IOException {
    watchdog = new Watchdog();
    try {
      process = command.start();
    } catch (IOException e) {
      watchdog.dismiss();
      throw e;
    }
    try {
      watchdog.guard(process);
    } catch (IOException e) {
      kill();
      throw e;
    }
    Consumer<String> stdout =
        line -> {
          if (!firstLine.complete(Optional.of(line))) {
            output.accept(line);
          }
        };
    Networking.daemon(
            "stdout " + name,
            () -> {
              drain(process.getInputStream(), stdout);
              firstLine.complete(Optional.empty());
            })
        .start();
    Networking.daemon(
            "stderr " + name,
            () -> {
              drain(process.getErrorStream(), output);
              stderrEnd.complete(null);
              process.onExit().join();
              watchdog.dismiss();
            })
        .start();
  }

  private static void drain(InputStream stream, Consumer<String> reader) {
    try (stream;
        Lines lines = new Lines(reader)) {
      stream.transferTo(lines);
    } catch (IOException e) {
      // The pipe is closed when the process is killed, and there is no more to read.
    }
  }

  /** Its first line on stdout. Empty if it closes that stream, exits or runs out of time first. */
  Optional<String> awaitFirstLine(Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    boolean waiting = true;
    while (waiting) {
      waiting = process.isAlive() && System.nanoTime() - deadline < 0;
      if (await(firstLine, POLL_MILLIS)) {
        return firstLine.join();
      }
    }
    return Optional.empty();
  }

  /** Has its socket removed with it, if the path is of the kind that plugins make for a launch. */
  void listensOn(Path path) throws IOException {
    if (!path.isAbsolute()
        || !String.valueOf(path.getFileName()).startsWith("plugin")
        || !Files.exists(path, LinkOption.NOFOLLOW_LINKS)
        || !Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
            .isOther()) {
      return;
    }
    socket = path;
    if (process.isAlive()) {
      watchdog.guard(path);
    }
  }

  long pid() {
    return process.pid();
  }

  /** Its exit status, if it ends shortly; by then its last words have been read. */
  OptionalInt awaitEnd() {
    if (!awaitExit(process, GRACE)) {
      return OptionalInt.empty();
    }
    await(stderrEnd, 5 * POLL_MILLIS);
    return OptionalInt.of(process.exitValue());
  }

  /** Ends it and its descendants now, if it still runs, and removes what it left. */
  void kill() {
    if (process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.toHandle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
      awaitExit(process, GRACE);
    }
    watchdog.dismiss();
    Path path = socket;
    if (path != null) {
      path.toFile().delete();
    }
  }

  static boolean awaitExit(Process process, Duration limit) {
    try {
      return process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private static boolean await(CompletableFuture<?> future, long millis) {
    try {
      Uninterruptibles.getUninterruptibly(future, millis, TimeUnit.MILLISECONDS);
      return true;
    } catch (ExecutionException | TimeoutException e) {
      return false;
    }
  }
}
