package dev.tenon.client.internal.provisioner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.client.internal.cli.InProcess;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProvisionerValidationTest {
  @TempDir Path directory;

  /** EXEC starts a sound provisioner, DROP one that runs at destroy, and ";" is a line break. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 | Success                        | EXEC;}
          0 | Success                        | connection { host = self.id };EXEC;connection { user = "a" };}
          1 | Missing required argument      | connection { user = "a" };EXEC;connection { host = "a" };}
          0 | Success                        | connection { hots = "a" }
          0 | once a provisioner uses        | connection { host = var.none }
          0 | Success                        | connection {;host = var.v;type = "winrm";use_ntlm = true;};EXEC;}
          0 | Success                        | connection { host = "a" };DROP;}
          1 | Missing required argument      | connection { user = "a" };EXEC;}
          1 | "hots"                         | connection {;host = "a";hots = "a";};provisioner "local-exec" { command = "true" }
          1 | "none"                         | connection { host = var.none };EXEC;}
          1 | "none"                         | EXEC;connection { host = self.none };}
          1 | number                         | EXEC;connection {;host = "a";port = "ssh";};}
          1 | Duplicate connection block     | connection {};connection {}
          1 | Duplicate connection block     | EXEC;connection { host = "a" };connection {};}
          1 | from destroy provisioner       | connection { host = var.v };DROP;connection { host = "a" };}
          1 | from destroy provisioner       | DROP;connection { host = var.v };}
          1 | inline, script, scripts        | EXEC;script = "a";}
          1 | inline, script, scripts        | provisioner "remote-exec" {}
          1 | source, content                | provisioner "file" { destination = "a" }
          1 | "destination"                  | provisioner "file" { content = "a" }
          1 | no file exists                 | EXEC;connection { host = file("none") };}
          """)
  void validateGivesOpenTofusVerdict(int status, String message, String body) {
    String text =
        body.replace("DROP", "EXEC;when = destroy")
            .replace("EXEC", "provisioner \"remote-exec\" {;inline = [\"true\"]")
            .replace(';', '\n');
    Cli.Result result =
        new InProcess(directory)
            .write(
                "main.tf",
                "variable \"v\" {}\nresource \"terraform_data\" \"a\" {\n" + text + "\n}")
            .run("validate");

    assertThat(result.text()).contains(message);
    assertThat(result.status()).isEqualTo(status);
    assertThat(new Cli(Peers.tofu(), directory).run("validate").status()).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                   | terraform_data.a.output
          count = 1            | terraform_data.a[0].output
          count = 1            | terraform_data.a[count.index].output
          count = 1            | one(terraform_data.a[*].output)
          for_each = { x = 1 } | terraform_data.a[each.key].output
          """)
  void aProvisionerMayCallItsObjectByName(String repetition, String reference) {
    assertThat(naming(repetition, reference).ok("apply", "-auto-approve").text())
        .contains("): got own");
  }

  @Test
  void theOtherInstancesOfItsResourceAreRefusedAtPlan() {
    assertThat(naming("count = 2", "terraform_data.a[0].output").fails("plan"))
        .contains("other instances of its own resource");
  }

  private InProcess naming(String repetition, String reference) {
    return new InProcess(directory)
        .write(
            "main.tf",
            """
            resource "terraform_data" "a" {
              %s
              input = "own"
              provisioner "local-exec" { command = "echo got ${%s}" }
            }
            """
                .formatted(repetition, reference));
  }

  @Test
  void aPlanWarnsOfAFileThatTheApplyMayYetWrite() {
    InProcess tenon =
        new InProcess(directory)
            .write(
                "main.tf",
                """
                resource "terraform_data" "writer" {
                  input = "made"
                  provisioner "local-exec" { command = "echo 'echo $((6 * 7))nd' > made" }
                }
                resource "terraform_data" "reader" {
                  provisioner "local-exec" { command = file(terraform_data.writer.input) }
                }
                """);

    assertThat(tenon.ok("apply", "-auto-approve").text()).contains("if it still holds", "42nd");
  }
}
