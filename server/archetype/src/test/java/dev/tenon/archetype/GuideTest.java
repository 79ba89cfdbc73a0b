package dev.tenon.archetype;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.processor.internal.RecordProcessor;
import dev.tenon.sdk.Json;
import dev.tenon.testing.Checkout;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import dev.tenon.value.Value;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The guide shows the archetype's provider, which can be debugged as it says. */
class GuideTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir static Path classes;
  @TempDir Path folder;

  @BeforeAll
  static void compile() throws IOException {
    Path source = Files.writeString(classes.resolve("Main.java"), block("java"));
    String[] arguments = {
      "-processor",
      RecordProcessor.class.getName(),
      "-cp",
      CLASS_PATH,
      "-d",
      classes.toString(),
      source.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
  }

  private static String block(String language) throws IOException {
    String guide = Files.readString(Checkout.root().resolve("docs/sdk-guide.md"));
    return guide.split("```" + language + "\n")[1].split("```")[0];
  }

  private Cli java() {
    return new Cli(Path.of(System.getProperty("java.home"), "bin", "java"), folder)
        .with("CLASSPATH", classes + File.pathSeparator + CLASS_PATH);
  }

  @ParameterizedTest
  @CsvSource({"java, src/main/java/Main.java", "hcl, main.tf"})
  void theGuideShowsWhatTheArchetypeMakes(String language, String file) throws IOException {
    Path templates =
        Checkout.root().resolve("server/archetype/src/main/resources/archetype-resources");

    assertThat(block(language))
        .isEqualTo(
            Files.readString(templates.resolve(file))
                .replaceFirst("#set.*\n", "")
                .replace("${package}", "com.example")
                .replace("${address}", "example.com/acme/notes")
                .replace("${type}", "notes"));
  }

  @Test
  void aHostAttachesToTheProviderWhichLogsInTheFormThatHostsRead() throws IOException {
    Cli tofu = new Cli(Peers.tofu(), folder).write("main.tf", block("hcl"));
    Path log = folder.resolve("log");
    Process process =
        java()
            .command(
                "-XX:TieredStopAtLevel=1",
                "-Dsun.misc.unsafe.memory.access=allow",
                "com.example.Main",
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
      assertThat(attached.write("notes/hello", "edited").ok("plan", "-no-color").text())
          .contains("\"edited\" -> \"Hello, world\"");
      Files.write(folder.resolve("notes/hello"), new byte[] {(byte) 0xff});
      assertThat(attached.run("plan", "-no-color").text()).contains("MalformedInputException");
    } finally {
      process.destroy();
    }
    Value line = Json.parse(Files.readString(log)).value();
    assertThat(line.get("@level").asString()).isEqualTo("debug");
    assertThat(line.get("@message").asString()).contains("com.example.Main$Notes.read");
    assertThat(line.get("@timestamp").asString()).matches("[-\\d]{10}T[:\\d]{8}\\.\\d{6}Z");
  }

  @Test
  void anUnknownArgumentGivesTheUsage() {
    Cli.Result result = java().run("-XX:TieredStopAtLevel=1", "com.example.Main", "--dbug");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("--debug [SOURCE]", "--docs FOLDER");
  }
}
