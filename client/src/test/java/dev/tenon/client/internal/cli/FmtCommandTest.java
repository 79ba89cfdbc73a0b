package dev.tenon.client.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FmtCommandTest {
  private static final String UNTIDY = "a=1\nbb=2\n";
  private static final String TIDY = "a  = 1\nbb = 2\n";

  @TempDir Path directory;
  private InProcess tenon;

  @BeforeEach
  void writeFiles() {
    tenon = new InProcess(directory).write("main.tf", UNTIDY).write("tidy.tofu", TIDY);
    tenon.write("my module/a.tfvars", UNTIDY).write(".terraform/b.tf", UNTIDY);
    tenon.write("c.tf.json", "{ }");
  }

  @Test
  void rewritesAndNamesTheFilesOfOneDirectory() {
    assertThat(tenon.ok("fmt").out()).isEqualTo("main.tf\n");
    assertThat(tenon.read("main.tf")).isEqualTo(TIDY);
    assertThat(tenon.read("my module/a.tfvars")).isEqualTo(UNTIDY);
  }

  @Test
  void recursionLeavesOutHiddenDirectories() {
    assertThat(tenon.ok("fmt", "-recursive").out()).isEqualTo("main.tf\nmy module/a.tfvars\n");
  }

  @Test
  void aCheckChangesNothingAndExitsWithThree() {
    Cli.Result result = tenon.run("fmt", "-check", "-diff");

    assertThat(result.status()).isEqualTo(3);
    assertThat(result.out())
        .isEqualTo(
            """
            main.tf
            --- old/main.tf
            +++ new/main.tf
            @@ -1,2 +1,2 @@
            -a=1
            -bb=2
            +a  = 1
            +bb = 2
            """);
    assertThat(tenon.read("main.tf")).isEqualTo(UNTIDY);
    assertThat(tenon.ok("fmt", "-check", "tidy.tofu").out()).isEmpty();
  }

  @Test
  void withNothingElseToDoItPrintsTheText() {
    assertThat(tenon.ok("fmt", "-write=false", "-list=false", "main.tf").out()).isEqualTo(TIDY);
    assertThat(tenon.read("main.tf")).isEqualTo(UNTIDY);
  }

  @Test
  void standardInputGoesToStandardOutput() {
    assertThat(tenon.typing("\ufeff" + UNTIDY).ok("fmt", "-").out()).isEqualTo(TIDY);
    assertThat(tenon.typing(UNTIDY).run("fmt", "-check", "-").status()).isEqualTo(3);
  }

  @Test
  void aBrokenFileIsLeftAloneAndDoesNotStopTheOthers() {
    tenon.write("broken.tf", "a=1\nb=[\n");

    Cli.Result result = tenon.run("fmt", ".", "c.tf.json", "absent.tf");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.text()).contains("broken.tf line 2", "c.tf.json", "absent.tf");
    assertThat(tenon.read("broken.tf")).isEqualTo("a=1\nb=[\n");
    assertThat(tenon.read("main.tf")).isEqualTo(TIDY);
  }

  @Test
  void aFileThatShrinksKeepsItsOtherNames() throws IOException {
    tenon.write("wide.tf", "a      =      1\n");
    Files.createLink(directory.resolve("other"), directory.resolve("wide.tf"));

    tenon.ok("fmt", "wide.tf");

    assertThat(tenon.read("other")).isEqualTo("a = 1\n");
  }
}
