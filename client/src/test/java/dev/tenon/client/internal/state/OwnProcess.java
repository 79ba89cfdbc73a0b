package dev.tenon.client.internal.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.client.internal.cli.Main;
import dev.tenon.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Tenon in a process of its own, for what needs a signal, a limit or the real standard output. */
public final class OwnProcess {
  private OwnProcess() {}

  /** {@code setup} is a shell command that runs first. */
  public static Cli in(Path directory, String setup) throws IOException {
    Path script = Files.createDirectories(directory).resolve("tenon.sh");
    Files.writeString(
        script,
        "#!/bin/sh\n%s\nexec \"$JAVA\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Djava.io.tmpdir=. %s \"$@\"\n"
            .formatted(setup, Main.class.getName()));
    assertThat(script.toFile().setExecutable(true)).isTrue();
    return new Cli(script, directory)
        .with("JAVA", Path.of(System.getProperty("java.home"), "bin", "java").toString())
        .with("CLASSPATH", System.getProperty("java.class.path"));
  }

  /** Starts a command, and returns once it has printed the text. */
  public static Process startUntil(String text, Cli program, String... words) throws IOException {
    Process process = program.command(words).redirectErrorStream(true).start();
    StringBuilder printed = new StringBuilder();
    while (printed.indexOf(text) < 0) {
      int next = process.getInputStream().read();
      assertThat(next).as("it ended with: %s", printed).isNotNegative();
      printed.append((char) next);
    }
    return process;
  }
}
