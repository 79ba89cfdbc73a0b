package dev.tenon.client.internal.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.client.internal.cli.InProcess;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrashTest {
  @TempDir Path directory;

  @Test
  void aKillLosesNoStepThatAnotherWaitedFor() throws IOException {
    InProcess tenon =
        new InProcess(directory)
            .write(
                "main.tf",
                """
                resource "terraform_data" "first" { count = 30 }
                resource "terraform_data" "killer" {
                  depends_on = [terraform_data.first]
                  provisioner "local-exec" { command = "[ -z \\"$VICTIM\\" ] || kill -9 $VICTIM" }
                }
                """);

    Cli.Result killed = OwnProcess.in(directory, "export VICTIM=$$").run("apply", "-auto-approve");

    assertThat(killed.status()).isEqualTo(137);
    assertThat(tenon.ok("state", "list", "terraform_data.first").out().lines()).hasSize(30);
    assertThat(tenon.ok("state", "list").out())
        .as("what was made before its provisioner ran")
        .contains("killer");
    assertThat(tenon.ok("apply", "-auto-approve").out())
        .contains("1 added, 0 changed, 1 destroyed");
    new Cli(Peers.tofu(), directory).ok("plan", "-detailed-exitcode");
  }

  @Test
  void aStateThatOutgrowsTheDiskKeepsTheEarlierOneAndWhatWasJournaled() throws IOException {
    InProcess tenon =
        new InProcess(directory).write("main.tf", "resource \"terraform_data\" \"small\" {}");
    tenon.ok("apply", "-auto-approve");
    tenon.write(
        "big.tf",
        """
        resource "terraform_data" "big" {
          count = 10
          input = sensitive(format("%20000s", "x"))
        }
        """);

    Cli.Result failed =
        OwnProcess.in(directory, "ulimit -f 200").run("apply", "-auto-approve", "-parallelism=1");

    assertThat(failed.status()).isOne();
    assertThat(failed.text())
        .contains("Failed to save state", "File too large", "terraform_data.big[2]");
    assertThat(tenon.ok("state", "list").out()).contains("small", "big[0]", "big[1]");
    assertThat(directory.toFile().list()).noneMatch(name -> name.contains(".tmp-"));
  }
}
