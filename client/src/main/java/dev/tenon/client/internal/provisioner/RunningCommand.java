package dev.tenon.client.internal.provisioner;

import dev.tenon.proto.internal.text.Quoting;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Relays the output of a process, and sees to it that the process does not outlive the core. */
final class RunningCommand {

  private static final int TAIL_LENGTH = 8 << 10;

  /** A job that the command left in the background may hold the pipe open for ever. */
  private static final long LAST_OUTPUT_MILLIS = 1000;

  private static final Set<Process> RUNNING = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> RUNNING.forEach(RunningCommand::kill)));
  }

  private final Process process;
  private final Consumer<String> lines;
  private final StringBuilder tail = new StringBuilder();
  private boolean finished;

  RunningCommand(Process process, Consumer<String> lines) {
    this.process = process;
    this.lines = lines;
    RUNNING.add(process);
  }

  /** The exit status, after the last line of output. */
  CompletableFuture<Integer> watch() {
    CompletableFuture<Boolean> drained = new CompletableFuture<>();
    Thread relay = new Thread(() -> relay(drained), "local-exec");
    relay.setDaemon(true);
    relay.start();
    return process
        .onExit()
        .thenCompose(
            ended -> drained.completeOnTimeout(false, LAST_OUTPUT_MILLIS, TimeUnit.MILLISECONDS))
        .thenApply(complete -> finish());
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The stage only has a side effect.
  void killIfCancelled(CompletableFuture<?> result) {
    result.whenComplete(
        (value, failure) -> {
          if (result.isCancelled()) {
            kill(process);
          }
        });
  }

  /** The end of the output. */
  synchronized String tail() {
    return tail.substring(Math.max(0, tail.length() - TAIL_LENGTH));
  }

  private synchronized int finish() {
    finished = true;
    RUNNING.remove(process);
    return process.exitValue();
  }

  private void relay(CompletableFuture<Boolean> drained) {
    try (InputStream output = process.getInputStream();
        LineSplitter splitter = new LineSplitter(this::emit)) {
      process.getOutputStream().close();
      output.transferTo(splitter);
    } catch (IOException e) {
      emit("(the rest of the output could not be read)");
    } finally {
      drained.complete(true);
    }
  }

  private synchronized void emit(String line) {
    String text = Quoting.printable(line);
    if (!finished) {
      lines.accept(text);
      tail.append(text).append('\n');
      if (tail.length() > 2 * TAIL_LENGTH) {
        tail.delete(0, tail.length() - TAIL_LENGTH);
      }
    }
  }

  /** Descendants are listed first, as they cannot be found once their parent is gone. */
  private static void kill(Process process) {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.toHandle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }
}
