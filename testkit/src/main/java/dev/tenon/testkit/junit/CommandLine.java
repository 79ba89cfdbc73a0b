package dev.tenon.testkit.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.client.internal.cli.Interrupts;
import dev.tenon.client.internal.cli.Main;
import dev.tenon.client.internal.cli.Streams;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the commands of one core. */
@FunctionalInterface
interface CommandLine {
  record Result(int status, String out, String err) {}

  Result run(List<String> words, Path directory, Map<String, String> environment)
      throws IOException, InterruptedException;

  static String programOf(Core core) {
    return switch (core) {
      case TENON -> "tenon";
      case OPENTOFU -> "tofu";
      case TERRAFORM -> "terraform";
    };
  }

  /** Empty if the core is not installed. */
  static Optional<CommandLine> of(Core core, Map<String, String> variables) {
    if (core == Core.TENON) {
      return Optional.of(CommandLine::inProcess);
    }
    Stream<Path> peers =
        Stream.ofNullable(variables.get("TENON_PEERS")).map(root -> Path.of(root, "bin"));
    Stream<Path> path =
        Arrays.stream(variables.getOrDefault("PATH", "").split(File.pathSeparator)).map(Path::of);
    return Stream.concat(peers, path)
        .map(folder -> folder.resolve(programOf(core)).toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .map(
            program ->
                (words, directory, environment) -> launch(program, words, directory, environment));
  }

  private static Result inProcess(
      List<String> words, Path directory, Map<String, String> environment) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Streams streams = new Streams(InputStream.nullInputStream(), out, err, false);
    int status = Main.run(words, directory, environment, streams, new Interrupts());
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  private static Result launch(
      Path program, List<String> words, Path directory, Map<String, String> environment)
      throws IOException, InterruptedException {
    Path out = directory.resolve(".stdout");
    Path err = directory.resolve(".stderr");
    ProcessBuilder command = new ProcessBuilder(program.toString()).directory(directory.toFile());
    command.command().addAll(words);
    command.environment().clear();
    command.environment().putAll(environment);
    Process process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      process.getOutputStream().close();
      // No time limit: the provider may be sitting at a breakpoint.
      return new Result(process.waitFor(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroy();
    }
  }
}
