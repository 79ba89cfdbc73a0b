package dev.tenon.sdk;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testing.Checkout;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import dev.tenon.value.Value;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the guide's provider, and runs it as a process of its own. */
class GuideTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir static Path classes;
  @TempDir Path folder;

  @BeforeAll
  static void compile() throws IOException {
    Path source = Files.writeString(classes.resolve("NotesProvider.java"), block("java"));
    String[] arguments = {
      "-proc:none", "-cp", CLASS_PATH, "-d", classes.toString(), source.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
  }

  private static String block(String language) throws IOException {
    String guide = Files.readString(Checkout.root().resolve("docs/sdk-guide.md"));
    return guide.split("```" + language + "\n")[1].split("```")[0];
  }

  /** Without the tests' own classes, whose logback-test.xml would silence it. */
  private Cli provider() {
    String libraries =
        Stream.of(CLASS_PATH.split(File.pathSeparator))
            .filter(entry -> !Files.exists(Path.of(entry, "logback-test.xml")))
            .collect(joining(File.pathSeparator));
    return new Cli(Path.of(System.getProperty("java.home"), "bin", "java"), folder)
        .with("CLASSPATH", classes + File.pathSeparator + libraries);
  }

  @Test
  void aHostAttachesToTheProviderWhichLogsInTheFormThatHostsRead() throws IOException {
    Cli tofu = new Cli(Peers.tofu(), folder).write("main.tf", block("hcl"));
    Path log = folder.resolve("log");
    Process process =
        provider()
            .command(
                "-XX:TieredStopAtLevel=1",
                "-Dsun.misc.unsafe.memory.access=allow",
                "com.example.NotesProvider",
                "--debug",
                "example.com/acme/notes")
            .redirectError(log.toFile())
            .start();
    try {
      String export =
          process
              .inputReader()
              .lines()
              .filter(line -> line.startsWith("export"))
              .findFirst()
              .orElseThrow();
      Cli attached = tofu.with("TF_REATTACH_PROVIDERS", export.split("'")[1]);

      assertThat(attached.ok("apply", "-auto-approve", "-no-color").text()).contains("size = 12");
      assertThat(attached.write("notes/hello.txt", "edited").ok("plan", "-no-color").text())
          .contains("\"edited\" -> \"Hello, world\"");
    } finally {
      process.destroy();
    }
    Value line = Json.parse(Files.readString(log)).value();
    assertThat(line.get("@level").asString()).isEqualTo("info");
    assertThat(line.get("@message").asString()).isEqualTo("Writing hello");
    assertThat(line.get("@timestamp").asString()).matches("[-\\d]{10}T[:\\d]{8}\\.\\d{6}Z");
  }

  @Test
  void anUnknownArgumentGivesTheUsage() {
    Cli.Result result =
        provider().run("-XX:TieredStopAtLevel=1", "com.example.NotesProvider", "--dbug");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("--debug [SOURCE]", "--docs FOLDER");
  }
}
