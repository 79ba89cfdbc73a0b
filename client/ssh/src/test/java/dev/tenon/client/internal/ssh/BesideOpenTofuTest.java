package dev.tenon.client.internal.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import dev.tenon.testing.Cli;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both programs run the same configuration against the same sshd. */
class BesideOpenTofuTest extends SshFixture {
  private record Outcome(int status, List<String> lines, Map<String, String> files) {}

  private Outcome agreed(String configuration, String... commands) throws IOException {
    tenon.write("main.tf", configuration);
    Outcome expected = outcome(tofu()::run, commands);
    Outcome actual = outcome(tenon::run, commands);
    assertThat(actual.lines()).containsExactlyElementsOf(expected.lines());
    assertThat(actual).isEqualTo(expected);
    return expected;
  }

  private Outcome outcome(Function<String[], Cli.Result> program, String... commands)
      throws IOException {
    Files.deleteIfExists(directory.resolve("terraform.tfstate"));
    ssh.run("rm -r %s && mkdir -p %1$s/there".formatted(remote));
    List<String> lines = new ArrayList<>();
    int status = 0;
    for (String command : commands) {
      Cli.Result result = program.apply((command + " -auto-approve -no-color").split(" "));
      status = result.status();
      result
          .out()
          .lines()
          .filter(line -> line.matches(".*(\\(remote-exec\\)|\\(file\\)|Provisioning).*"))
          .map(line -> line.startsWith("{") ? event(line) : line)
          .forEach(lines::add);
    }
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(remote)) {
      for (Path file :
          all.filter(one -> !one.getFileName().toString().startsWith("script-")).toList()) {
        files.put(
            remote.relativize(file).toString(),
            PosixFilePermissions.toString(Files.getPosixFilePermissions(file))
                + (Files.isDirectory(file) ? "" : " " + summary(Files.readAllBytes(file))));
      }
    }
    return new Outcome(status, lines, files);
  }

  private static String summary(byte[] content) {
    return content.length < 100
        ? new String(content, StandardCharsets.UTF_8)
        : Hashing.sha256().hashBytes(content).toString();
  }

  private static String event(String line) {
    try {
      ObjectNode event = (ObjectNode) new ObjectMapper().readTree(line);
      return event.get("type")
          + " "
          + event.get("@message")
          + " "
          + event.at("/hook/provisioner")
          + " "
          + event.at("/hook/output");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String copying(String argument, String destination) {
    return "provisioner \"file\" {\n%s\ndestination = \"%s\"\n}\n".formatted(argument, destination);
  }

  @Test
  void theSameFilesArrive() throws IOException {
    tenon.write("site/a b.txt", "one\r\n").write("site/deep/.hidden", "").write("other/é", "two");
    Files.createDirectory(directory.resolve("site/empty"));
    Files.createSymbolicLink(directory.resolve("site/link"), Path.of("../other"));
    Files.setPosixFilePermissions(
        directory.resolve("other/é"), PosixFilePermissions.fromString("rwx------"));
    byte[] large = new byte[3 << 20];
    new Random(1).nextBytes(large);
    Files.write(directory.resolve("large"), large);
    Outcome outcome =
        agreed(
            resource(
                "a",
                connection()
                    + copying("source = \"site\"", "REMOTE/there")
                    + copying("source = \"site/\"", "REMOTE")
                    + copying("source = \"other\"", "REMOTE/renamed")
                    + copying("source = \"large\"", "REMOTE/large")
                    + copying("source = \"other/é\"", "REMOTE/there/")
                    + copying("content = \"no folder\"", "REMOTE/missing/file")
                    + copying("content = \"\"", remote.getFileName() + "/relative")
                    + copying("source = \"other/\"", "REMOTE/there/site/deep")
                    + copying("content = \"ü $${x}\"", "REMOTE/it's $(here) *")),
            "apply");
    assertThat(outcome.status()).isZero();
    assertThat(outcome.files())
        .containsKeys(
            "there/site/link/é", "deep/.hidden", "empty", "renamed/é", "relative", "it's $(here) *")
        .containsEntry("a b.txt", "rw-r--r-- one\r\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"apply", "apply -json"})
  void scriptsPrintTheSameAndStopAtTheFirstThatFails(String command) throws IOException {
    tenon
        .write(
            "one.sh",
            "test -t 1 && stty size; echo $TERM; echo; echo error >&2; printf '1%%\\r2%%\\r  last  \\n'")
        .write("two.sh", "#!/bin/sh -e\necho two > " + remote + "/two\nexit 3\n")
        .write("three.sh", "touch " + remote + "/three");
    Outcome outcome =
        agreed(
            resource(
                "a",
                connection()
                    + """
                    provisioner "remote-exec" { inline = ["false", "echo goes on"] }
                    provisioner "remote-exec" {
                      script     = "two.sh"
                      on_failure = continue
                    }
                    provisioner "remote-exec" { scripts = ["one.sh", "two.sh", "three.sh"] }
                    """),
            command);
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.lines().toString()).contains("goes on", "Connected!", "2%");
    assertThat(outcome.files()).containsKey("two").doesNotContainKey("three");
    assertThat(tenon.read("terraform.tfstate")).contains("tainted");
  }

  @Test
  void connectionsMergeAndSeeSelfAlsoAtDestroy() throws IOException {
    Outcome outcome =
        agreed(
            resource(
                "a",
                "count = 1\ninput = \"127.0.0.1\"\n"
                    + connection(
                        "host = self.output", "user = \"nobody\"", "script_path = \"REMOTE/kept\"")
                    + """
                    provisioner "remote-exec" {
                      inline = ["echo make ${self.input} ${count.index} >> REMOTE/journal"]
                      connection {
                        user        = "deploy"
                        script_path = "REMOTE/script-%RAND%"
                      }
                    }
                    provisioner "file" {
                      when        = destroy
                      content     = "drop ${count.index}"
                      destination = "REMOTE/dropped"
                      connection { user = "deploy" }
                    }
                    """),
            "apply",
            "destroy");
    assertThat(outcome.status()).isZero();
    assertThat(outcome.files()).containsKeys("journal", "dropped");
  }

  @Test
  void aBastionBehindAProxyIsAnnouncedAlike() throws IOException {
    try (StandInProxy proxy = new StandInProxy("team:a b")) {
      Outcome outcome =
          agreed(
              resource(
                  "a",
                  connection(
                          "bastion_host = \"localhost\"",
                          "bastion_password = \"unused\"",
                          "proxy_host = \"127.0.0.1\"",
                          "proxy_port = " + proxy.port(),
                          "proxy_user_name = \"team\"",
                          "proxy_user_password = \"a b\"")
                      + running("echo through")),
              "apply");
      assertThat(outcome.lines()).last().asString().endsWith("through");
      assertThat(proxy.targets()).containsExactly("localhost:" + port, "localhost:" + port);
    }
  }

  @Test
  void aWindowsTargetGetsNoTerminalAndTheScriptAsItIs() throws IOException {
    ssh.run("cd home; touch windows.cmd; chmod +x windows.cmd");
    Outcome outcome =
        agreed(
            resource(
                "a",
                connection(
                        "target_platform = \"windows\"",
                        "script_path = \"" + ssh.file("home/windows.cmd") + "\"")
                    + running("test -t 1 || head -c 4 $0")),
            "apply");
    assertThat(outcome.lines()).last().asString().endsWith("): test");
  }

  @Test
  void theConfigurationAndTheDependenciesAreTheSame() throws IOException {
    tenon.write(
        "main.tf",
        resource("host", "input = \"127.0.0.1\"")
            + resource("overridden", "")
            + resource(
                "unused",
                "connection {\nhost = terraform_data.host.output\nuser = var.undeclared\nport = terraform_data.unused.id\n}")
            + resource(
                "a",
                connection(
                        "user = terraform_data.overridden.id", "host = terraform_data.host.output")
                    + copying(
                        "content = terraform_data.a.id\nconnection { user = \"deploy\" }",
                        "REMOTE/a")
                    + "provisioner \"remote-exec\" {\nscripts = []\nconnection { user = \"deploy\" }\n}"));
    List<List<JsonNode>> seen = new ArrayList<>();
    for (Function<String[], Cli.Result> program :
        List.<Function<String[], Cli.Result>>of(tofu()::ok, tenon::ok)) {
      Files.deleteIfExists(directory.resolve("terraform.tfstate"));
      assertThat(program.apply("plan -out=saved".split(" ")).out()).contains("4 to add");
      JsonNode plan =
          new ObjectMapper().readTree(program.apply("show -json saved".split(" ")).out());
      assertThat(program.apply("apply saved".split(" ")).out()).contains("4 added");
      List<JsonNode> parts =
          new ArrayList<>(
              new ObjectMapper()
                  .readTree(tenon.read("terraform.tfstate"))
                  .findValues("dependencies"));
      parts.add(plan.at("/configuration/root_module"));
      seen.add(parts);
    }
    assertThat(seen.get(1)).isEqualTo(seen.get(0)).hasSize(3);
  }
}
