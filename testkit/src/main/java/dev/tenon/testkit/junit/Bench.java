package dev.tenon.testkit.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tenon.proto.internal.plugin.Reattachment;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.testkit.internal.ProviderInstance;
import dev.tenon.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A temporary working directory, a core, and the provider to which that core attaches. */
final class Bench {
  static final String STATE_FILE = "terraform.tfstate";
  private static final int WORK_IS_LEFT = 2;

  private final Setup setup;
  private final Core core;
  private final CommandLine commandLine;
  private final Path directory;
  private final Release underTest;
  private final Map<String, String> environment = new HashMap<>(System.getenv());
  private Release release;
  private Map<String, String> providerEnvironment = Map.of();
  private Witness witness = new Witness();

  Bench(Setup setup, Core core, CommandLine commandLine) {
    this.setup = setup;
    this.core = core;
    this.commandLine = commandLine;
    underTest = Release.of(setup.provider());
    release = underTest;
    try {
      directory = Files.createTempDirectory("tenon-acceptance").toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    environment
        .keySet()
        .removeIf(name -> name.matches("TF_(CLI_ARGS.*|DATA_DIR|WORKSPACE|LOG.*|ENCRYPTION)"));
    environment.put("CHECKPOINT_DISABLE", "1");
    environment.put("TF_INPUT", "0");
    environment.put("TF_IN_AUTOMATION", "1");
  }

  Core core() {
    return core;
  }

  Path directory() {
    return directory;
  }

  Release underTest() {
    return underTest;
  }

  /** What later commands attach to. */
  void serve(Release next, Map<String, String> variables) {
    release = next;
    providerEnvironment = variables;
  }

  ProviderSchema schema() {
    return release.schema();
  }

  ProviderInstance startProvider() {
    return release.start(providerEnvironment);
  }

  Witness witness() {
    return witness;
  }

  /** Drops what the witness has seen. */
  void forget() {
    witness = new Witness();
  }

  State state() {
    return new State(Documents.parse(succeed("show", "-json")), schema());
  }

  /** A state names its providers by their source, which is another in a test. */
  void writeState(String json) {
    String stored =
        "(?<=provider\\[\\\\\")[^\"\\\\]*/"
            + Pattern.quote(setup.provider().name())
            + "(?=\\\\\"])";
    write(
        STATE_FILE,
        json.replaceAll(stored, Matcher.quoteReplacement(setup.source()))
            .replaceFirst("^\uFEFF", "")
            .getBytes(UTF_8));
  }

  void init() {
    try {
      FunctionRequirements.write(directory, setup.provider().name(), setup.source());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Path plugins = setup.plugins();
    if (plugins == null) {
      succeed("init", "-no-color");
    } else {
      succeed("init", "-no-color", "-plugin-dir=" + plugins);
    }
  }

  CommandLine.Result run(String... words) {
    try (Switchboard board = new Switchboard(() -> witness.watch(startProvider()))) {
      environment.put(Reattachment.VARIABLE, board.reattachJson(setup.source()));
      return commandLine.run(List.of(words), directory, environment);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError(describe(words) + " was interrupted.", e);
    }
  }

  /** The standard output of a command that must succeed. */
  String succeed(String... words) {
    return outputOf(run(words), words);
  }

  /** Applies a saved plan, which must succeed. False if it leaves deferred work. */
  boolean applySaved(String planFile) {
    CommandLine.Result result = run("apply", "-no-color", planFile);
    if (core == Core.TENON && result.status() == WORK_IS_LEFT) {
      return false;
    }
    outputOf(result, "apply");
    return true;
  }

  private String outputOf(CommandLine.Result result, String... words) {
    if (result.status() != 0) {
      throw new AssertionError(describe(words) + " failed:\n" + result.err() + result.out());
    }
    return result.out();
  }

  /** The summaries and details of the errors of a command that must fail and prints JSON lines. */
  String errorsOf(String... words) {
    CommandLine.Result result = run(words);
    if (result.status() == 0) {
      throw new AssertionError(describe(words) + " was expected to fail, but it succeeded.");
    }
    return messages(result.out(), "diagnostic")
            .filter(found -> found.get("severity").equals(Value.of("error")))
            .map(error -> error.get("summary").asString() + ": " + error.get("detail").asString())
            .collect(joining("\n"))
        + result.err();
  }

  /** This member of each JSON line that has it. */
  static Stream<Value> messages(String output, String member) {
    return output
        .lines()
        .filter(line -> line.startsWith("{"))
        .map(line -> Documents.member(Documents.parse(line), member))
        .filter(Value::isPresent);
  }

  void write(String name, byte[] content) {
    Path file = directory.resolve(name).normalize();
    if (!file.startsWith(directory)) {
      throw new IllegalArgumentException(name + " is outside the workspace.");
    }
    try {
      MoreFiles.createParentDirectories(file);
      Files.write(file, content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  byte[] read(String name) {
    try {
      return Files.readAllBytes(directory.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void delete(String name) {
    try {
      Files.delete(directory.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void close(boolean keepDirectory) throws IOException {
    if (!keepDirectory) {
      MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private String describe(String... words) {
    return "`" + CommandLine.programOf(core) + " " + words[0] + "`";
  }
}
