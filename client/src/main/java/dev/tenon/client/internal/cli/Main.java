package dev.tenon.client.internal.cli;

import dev.tenon.client.internal.session.DeepStack;
import dev.tenon.client.internal.workdir.Failures;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.plugin.Networking;
import dev.tenon.proto.internal.text.Quoting;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** The {@code tenon} program. */
public final class Main {

  private Main() {}

  public static void main(String[] words) {
    // Unless told otherwise, libraries such as the AWS SDK log every request on standard output.
    System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
    System.setProperty("slf4j.internal.verbosity", "WARN");
    Networking.ownProcess();
    if (!Collections.disjoint(List.of(words), List.of("plan", "apply", "test"))) {
      Networking.expectLaunch();
    }
    Interrupts interrupts = Interrupts.fromSignals();
    Path directory = Path.of("").toAbsolutePath();
    System.exit(
        run(
            List.of(words),
            directory,
            CallerEnvironment.restore(System.getenv()),
            Streams.standard(),
            interrupts));
  }

  /** Runs one command line without touching the state of the JVM, and returns its exit status. */
  public static int run(
      List<String> words,
      Path directory,
      Map<String, String> environment,
      Streams streams,
      Interrupts interrupts) {
    Terminal terminal = new Terminal(streams);
    CommandArguments none = colourOf(words);
    Invocation bare =
        new Invocation(directory, directory, environment, terminal, interrupts, none, null);
    int result = await(DeepStack.start(() -> dispatch(words, bare)));
    if (terminal.out().checkError() && result != 1) {
      terminal.err().println("Error: Cannot write to standard output.");
      result = 1;
    }
    terminal.flush();
    return result;
  }

  /** What is heeded even of a command line that turns out to be wrong. */
  private static CommandArguments colourOf(List<String> words) {
    return CommandArguments.parse(
        "", Syntax.of(""), words.stream().filter("-no-color"::equals).toList());
  }

  private static int await(Future<Integer> status) {
    try {
      return status.get();
    } catch (ExecutionException e) {
      // Even the report of a failure has failed.
      return 1;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return 1;
    }
  }

  private static int dispatch(List<String> words, Invocation bare) {
    Invocation invocation = bare;
    try {
      Request request = Request.parse(words, bare.environment());
      invocation = bare.with(bare.directory(), colourOf(request.words()));
      if (!request.isRunnable()) {
        (request.wantsHelp() ? bare.out() : bare.err()).print(Help.of(request.command()));
        return request.wantsHelp() ? 0 : 1;
      }
      Command command = Commands.named(request.command());
      invocation =
          bare.with(
              enter(bare.directory(), request.chdir()),
              CommandArguments.parse(request.command(), command.syntax(), request.words()));
      if (!invocation.arguments().has(Flags.JSON_INTO)) {
        return command.run(invocation.arguments(), invocation);
      }
      PrintWriter file = JsonFile.open(invocation);
      try {
        return command.run(invocation.arguments(), invocation.withJsonFile(file));
      } finally {
        JsonFile.close(file, invocation);
      }
    } catch (IOException | RuntimeException | Error failure) {
      invocation.report(Failures.explain(failure));
      return 1;
    }
  }

  private static Path enter(Path start, String chdir) throws IOException {
    if (!Files.isDirectory(start.resolve(chdir))) {
      throw Diagnostic.error("Invalid -chdir", Quoting.quote(chdir) + " is not a directory.")
          .exception();
    }
    return start.resolve(chdir).toRealPath();
  }
}
