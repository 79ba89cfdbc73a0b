package dev.tenon.client.internal.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.client.internal.cli.Interrupts;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RemoteProvisionersTest extends SshFixture {
  private List<Path> scripts() throws IOException {
    try (Stream<Path> files = Files.list(remote)) {
      return files.filter(file -> file.getFileName().toString().startsWith("script-")).toList();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sensitive", "ephemeral"})
  void aSecretInAScriptHidesItsOutputAndLeavesNoCopy(String kind) throws IOException {
    tenon.write(
        "main.tf",
        "variable \"v\" { "
            + kind
            + " = true }\n"
            + resource("a", connection() + running("echo ${var.v} | tr a-z A-Z; exit 3")));
    String printed = tenon.with("TF_VAR_v", "hunter2").fails(APPLY);
    assertThat(printed)
        .contains("suppressed due to " + kind, "exit status 3")
        .doesNotContainIgnoringCase("hunter2");
    assertThat(scripts())
        .singleElement()
        .satisfies(
            script -> {
              assertThat(script).isEmptyFile();
              assertThat(Files.getPosixFilePermissions(script))
                  .isEqualTo(PosixFilePermissions.fromString("rwx------"));
            });
  }

  @Test
  void anEphemeralPasswordReachesNeitherPlanNorStateNorOutput() throws IOException {
    tenon = tenon.with("TF_VAR_v", OpenSsh.PASSWORD);
    tenon.write(
        "main.tf",
        "variable \"v\" { ephemeral = true }\n"
            + resource(
                "a",
                connection("private_key = null", "password = var.v", "user = sensitive(\"deploy\")")
                    + running("echo is $(cat " + ssh.file("password") + ")")));
    String printed = tenon.ok("plan", "-out=saved").text() + tenon.ok("apply", "saved").text();
    assertThat(printed).contains("is (sensitive value)", "User: (sensitive value)");
    StringBuilder all = new StringBuilder(printed + tenon.read("terraform.tfstate"));
    try (ZipInputStream plan =
        new ZipInputStream(Files.newInputStream(directory.resolve("saved")))) {
      while (plan.getNextEntry() != null) {
        all.append(new String(plan.readAllBytes(), StandardCharsets.UTF_8));
      }
    }
    assertThat(all).contains("var.v").doesNotContain("p@ss");
  }

  @Test
  void anErrorNamesNoSecretAddressOrPath() throws IOException {
    int closed = Server.freePort();
    String[] hidden = {
      "port = sensitive(" + closed + ")",
      "user = sensitive(\"bob\")",
      "host = sensitive(\"127.0.0.1\")",
      "timeout = \"1ms\""
    };
    assertThat(connecting(hidden).fails(APPLY))
        .contains("Connection refused")
        .doesNotContain("bob", "127.0.0.1", ":" + closed);
    String copy =
        "provisioner \"file\" {\ncontent = sensitive(\"x\")\ndestination = %s(\"REMOTE/hunter2/b/c\")\n}";
    assertThat(
            tenon
                .write("main.tf", resource("a", connection() + copy.formatted("tostring")))
                .fails(APPLY))
        .contains("hunter2/b", "No such file");
    assertThat(
            tenon
                .write("main.tf", resource("a", connection() + copy.formatted("sensitive")))
                .fails(APPLY))
        .contains("upload failed")
        .doesNotContain("hunter2");
  }

  @Test
  void aScriptIsEmptiedUnlessItFailed() throws IOException {
    connecting().ok(APPLY);
    assertThat(scripts()).singleElement().satisfies(script -> assertThat(script).isEmptyFile());
    String path = "script_path = \"~/" + remote.getFileName() + "/my script\"";
    assertThat(
            tenon
                .write("main.tf", resource("b", connection(path) + running("kill -9 $$")))
                .fails(APPLY))
        .contains("my script", "signal KILL");
    assertThat(remote.resolve("my script")).hasContent("#!/bin/sh\nkill -9 $$\n");
  }

  @Test
  void aScriptFromWindowsRunsOrNamesTheCause() {
    tenon.write(
        "main.tf",
        resource("a", connection() + "provisioner \"remote-exec\" { script = \"a b.sh\" }"));
    assertThat(tenon.write("a b.sh", "#!/bin/sh\r\ntrue\r\n").fails(APPLY)).contains("CRLF");
    assertThat(
            tenon
                .write("a b.sh", "\uFEFF#!/bin/sh -e\nprintf '\\033[1;31mred\\033[0m\\007'")
                .ok(APPLY)
                .out())
        .contains("): red\\u0007\n");
  }

  @Test
  void aLostConnectionIsAFailure() {
    tenon.write("main.tf", resource("a", connection() + running("kill -9 $PPID; sleep 5")));
    assertThat(tenon.fails(APPLY)).contains("gave no exit status");
  }

  @Test
  void aDirectoryThatCannotBeSentIsNamed() throws IOException {
    String copy = "provisioner \"file\" {\nsource = \"site/.\"\ndestination = \"REMOTE\"\n}";
    assertThat(tenon.write("main.tf", resource("a", connection() + copy)).fails(APPLY))
        .contains("\"site/.\" does not exist");
    Path link =
        Files.createSymbolicLink(
            Files.createDirectory(directory.resolve("site")).resolve("link"), Path.of("."));
    assertThat(tenon.fails(APPLY)).contains("is a link to a directory that holds it");
    Files.delete(link);
    tenon.write("site/page", "text").ok(APPLY);
    assertThat(remote.resolve("page")).hasContent("text");
  }

  @Test
  void anInterruptHangsUpOnTheScriptAndTaintsTheObject() throws Exception {
    tenon.write(
        "main.tf",
        resource(
            "a",
            connection()
                + "provisioner \"remote-exec\" {\non_failure = continue\ninline = [\"echo $$ > REMOTE/new; mv REMOTE/new REMOTE/pid; exec sleep 600\"]\n}"));
    Interrupts interrupts = new Interrupts();
    CompletableFuture<Cli.Result> apply =
        CompletableFuture.supplyAsync(() -> tenon.run(interrupts, APPLY));
    while (!Files.exists(remote.resolve("pid")) && !apply.isDone()) {
      Thread.sleep(10);
    }
    ProcessHandle script =
        ProcessHandle.of(Long.parseLong(Files.readString(remote.resolve("pid")).strip()))
            .orElseThrow();
    interrupts.deliver();
    assertThat(apply.get().text()).contains("Provisioner interrupted");
    assertThat(script.onExit().get(1, TimeUnit.MINUTES).isAlive()).isFalse();
    assertThat(tenon.read("terraform.tfstate")).contains("tainted");
  }

  @Test
  void anInterruptEndsTheWaitForAHost() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      connecting("port = " + silent.getLocalPort(), "timeout = \"1h\"");
      Interrupts interrupts = new Interrupts();
      CompletableFuture<Cli.Result> apply =
          CompletableFuture.supplyAsync(() -> tenon.run(interrupts, APPLY));
      try (Socket attempt = silent.accept()) {
        attempt.setSoTimeout(60_000);
        assertThat(attempt.getInputStream().read()).isEqualTo('S');
        interrupts.deliver();
        assertThat(apply.get().text()).contains("Provisioner interrupted");
        assertThat(attempt.getInputStream().readAllBytes()).isNotEmpty();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRemovedBlockConnectsWithWhatStateHas(boolean inProvisioner) {
    tenon.write("main.tf", resource("a", "input = \"127.0.0.1\"")).ok(APPLY);
    String connection = connection("host = self.input");
    tenon.write(
        "main.tf",
        """
        removed {
          from = terraform_data.a
          lifecycle { destroy = true }
          %s
          provisioner "remote-exec" {
            when   = destroy
            inline = ["echo leaving ${self.output}"]
            %s
          }
        }
        """
            .formatted(inProvisioner ? "" : connection, inProvisioner ? connection : ""));
    assertThat(tenon.ok(APPLY).out()).contains("): leaving 127.0.0.1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aKeyMayBeWrittenByTheSameApply(boolean hasOldKey) {
    if (hasOldKey) {
      tenon.write("key", "old");
    }
    tenon.write(
        "main.tf",
        resource(
                "key",
                "input = \"key\"\nprovisioner \"local-exec\" { command = \"cp "
                    + ssh.file("rsa")
                    + " key\" }")
            + resource(
                "a",
                connection("private_key = file(terraform_data.key.input)")
                    + running("echo answer $((6 * 7))")));
    tenon.ok("plan", "-out=saved");
    assertThat(tenon.ok("apply", "saved").out()).contains("answer 42");
  }

  @Test
  void winrmIsRefusedOnlyWhereItWouldBeUsed() {
    String winrm = connection("type = \"winrm\"", "https = true");
    String ignoring =
        "provisioner \"remote-exec\" {\ninline = [\"dir\"]\non_failure = continue\n%s\n}";
    String refusal = "does not support connections of type \"winrm\"";
    tenon.write(
        "main.tf",
        resource("none", "count = 0\n" + winrm + running("dir"))
            + resource("local", winrm + "provisioner \"local-exec\" { command = \"true\" }")
            + resource("later", winrm + ignoring.formatted("when = destroy")));
    tenon.ok(APPLY);
    assertThat(tenon.fails("plan", "-destroy")).contains(refusal);
    tenon.write("more.tf", resource("a", winrm + ignoring.formatted(""))).ok("validate");
    assertThat(tenon.fails("plan")).contains(refusal);
    tenon
        .write(
            "more.tf",
            resource(
                "a",
                "input = \"winrm\"\n" + connection("type = self.output") + ignoring.formatted("")))
        .ok("plan");
    assertThat(tenon.fails(APPLY)).contains(refusal);
  }

  @Test
  void whatHasNoEffectIsNamed() {
    assertThat(connecting("timeout = 300", "insecure = true").ok("plan").text())
        .contains("Invalid connection timeout", "insecure is for WinRM");
  }

  @Test
  void aMissingConnectionIsNamed() {
    assertThat(tenon.write("main.tf", resource("a", running("true"))).fails(APPLY))
        .contains("needs a connection block");
  }
}
