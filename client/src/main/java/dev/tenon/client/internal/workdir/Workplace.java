package dev.tenon.client.internal.workdir;

import dev.tenon.proto.internal.logging.Silence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A working directory and the environment variables that apply in it.
 *
 * @param directory absolute
 */
public record Workplace(Path directory, Map<String, String> environment) {
  static {
    // Every use of the core starts with a workplace, before any library has made a logger.
    Silence.unlessALoggerIsChosen();
  }

  /** One that is empty counts as unset. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
  }

  /** The first of these variables that is set, or "". */
  public String firstVariable(String... names) {
    for (String name : names) {
      String value = environment.getOrDefault(name, "");
      if (!value.isEmpty()) {
        return value;
      }
    }
    return "";
  }

  /** A program that is to run here, with just these variables. */
  public ProcessBuilder command(List<String> words) {
    ProcessBuilder command =
        new ProcessBuilder(new ArrayList<>(words)).directory(directory.toFile());
    command.environment().clear();
    command.environment().putAll(environment);
    return command;
  }

  /** The data directory as users named it, which is how the manifest of modules spells it. */
  public String dataName() {
    return variable("TF_DATA_DIR").orElse(".terraform");
  }

  public Path dataDirectory() {
    return directory.resolve(dataName());
  }

  public Path home() {
    return directory.resolve(variable("HOME").orElse(System.getProperty("user.home")));
  }

  /** A file that a setting names, where "~/" stands for the home folder. */
  public Path file(String name) {
    return name.startsWith("~/") ? home().resolve(name.substring(2)) : directory.resolve(name);
  }

  /** A key or a token in a file, without the white space and the mark that editors add. */
  public String readToken(String name) throws IOException {
    return Files.readString(file(name)).replace("\uFEFF", "").strip();
  }

  /** A folder of the XDG convention, such as {@code XDG_CACHE_HOME}. */
  public Path userFolder(String variable, String underHome) {
    return variable(variable).map(directory::resolve).orElse(home().resolve(underHome));
  }
}
