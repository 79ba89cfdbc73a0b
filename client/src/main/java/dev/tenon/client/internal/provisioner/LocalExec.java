package dev.tenon.client.internal.provisioner;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Attribute.Flag;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Runs the command of a {@code provisioner "local-exec"} block. */
public final class LocalExec {
  public static final Block SCHEMA =
      Block.of(
          Map.of(
              "command", Attribute.of(Type.STRING, Flag.REQUIRED),
              "interpreter", Attribute.of(Type.list(Type.STRING), Flag.OPTIONAL),
              "working_dir", Attribute.of(Type.STRING, Flag.OPTIONAL),
              "environment", Attribute.of(Type.map(Type.STRING), Flag.OPTIONAL),
              "quiet", Attribute.of(Type.BOOL, Flag.OPTIONAL)),
          Map.of());

  private LocalExec() {}

  /**
   * Starts the command. If any part of {@code config} is marked, neither the command nor its output
   * is shown, in the lines or in an error.
   *
   * @param config a wholly known value of {@link #SCHEMA}
   * @param directory the working directory of the run
   * @param environment what the command inherits
   * @param lines gets each line to print, safe for a terminal, on any thread
   * @return the errors, if it failed. Cancelling this future kills the command and its descendants.
   */
  public static CompletableFuture<List<Diagnostic>> start(
      Value config, Path directory, Map<String, String> environment, Consumer<String> lines) {
    boolean secret = Marks.holdsSecret(config);
    Value command = config.get("command");
    if (!config.isWhollyKnown() || command.isNull() || command.asString().isEmpty()) {
      return CompletableFuture.completedFuture(
          failure("The command must be a non-empty string, and every argument must be known."));
    }
    List<String> words = words(config);
    lines.accept(secret ? HiddenOutput.notice(config) : announcement(config, words));
    String named = secret ? "The command" : "The command " + Quoting.quote(command.asString());
    Process process;
    try {
      process = builder(config, words, directory, environment).start();
    } catch (IOException | IllegalArgumentException e) {
      String why = secret ? "check its interpreter, working_dir and environment" : e.getMessage();
      return CompletableFuture.completedFuture(failure(named + " could not start: " + why + "."));
    }
    RunningCommand running = new RunningCommand(process, secret ? line -> {} : lines);
    CompletableFuture<List<Diagnostic>> result =
        running
            .watch()
            .thenApply(
                status ->
                    status == 0
                        ? List.of()
                        : failure(
                            "%s ended with exit status %s. Output: %s"
                                .formatted(
                                    named,
                                    status,
                                    secret ? HiddenOutput.notice(config) : running.tail())));
    running.killIfCancelled(result);
    return result;
  }

  private static List<String> words(Value config) {
    List<String> words = new ArrayList<>();
    Members.of(config.get("interpreter")).stream()
        .filter(Value::isPresent)
        .forEach(word -> words.add(word.asString()));
    if (words.isEmpty()) {
      words.addAll(File.separatorChar == '\\' ? List.of("cmd", "/C") : List.of("/bin/sh", "-c"));
    }
    words.add(config.get("command").asString());
    return words;
  }

  private static String announcement(Value config, List<String> words) {
    return config.get("quiet").equals(Value.of(true))
        ? "local-exec: Executing: Suppressed by quiet=true"
        : words.stream().map(Quoting::quote).collect(Collectors.joining(" ", "Executing: [", "]"));
  }

  private static ProcessBuilder builder(
      Value config, List<String> words, Path directory, Map<String, String> inherited) {
    Value workingDirectory = config.get("working_dir");
    Path start = directory.resolve(workingDirectory.isNull() ? "" : workingDirectory.asString());
    ProcessBuilder builder =
        new ProcessBuilder(words).directory(start.toFile()).redirectErrorStream(true);
    Map<String, String> environment = builder.environment();
    // Entries that are left alone keep their bytes, whatever the locale makes of them.
    environment.keySet().retainAll(inherited.keySet());
    inherited.forEach(
        (name, value) -> {
          if (!value.equals(environment.get(name))) {
            environment.put(name, value);
          }
        });
    Parts.forEach(
        config.get("environment"),
        (name, value) -> {
          if (value.isPresent()) {
            environment.put(Objects.requireNonNull(Parts.nameOf(name)), value.asString());
          }
        });
    return builder;
  }

  private static List<Diagnostic> failure(String detail) {
    return List.of(Diagnostic.error("local-exec provisioner error", detail));
  }
}
