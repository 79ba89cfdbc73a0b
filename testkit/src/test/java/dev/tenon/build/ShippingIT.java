package dev.tenon.build;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import dev.tenon.testing.Checkout;
import dev.tenon.testing.Cli;
import dev.tenon.testing.LoopbackSite;
import dev.tenon.testing.Peers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An author's project, outside the checkout, from its own tests to an apply. */
class ShippingIT {
  private static final String PROJECT = "examples/keystore";
  private static final String ADDRESS = "example.com/tenon/keystore";
  private static final String CONFIGURATION =
      """
      terraform {
        required_providers {
          keystore = { source = "example.com/tenon/keystore" }
        }
      }
      resource "keystore_file" "one" {
        path     = "one.p12"
        password = "changeit"
      }
      """;

  @TempDir static Path project;
  @TempDir Path home;

  @TempDir static Path scratch;
  private static OutsideMaven maven;

  @BeforeAll
  static void ship() {
    maven = OutsideMaven.in(scratch);
    Shell.ok(project, "cp -R \"$1\"/* .; rm -rf target", Checkout.root().resolve(PROJECT));
    maven.ok(project, "package", "tenon:ship");
  }

  @AfterAll
  static void unlink() {
    maven.unlink();
  }

  @Test
  void theArchetypesProjectPassesItsTestsShipsAndAppliesAsTheGuideSays() throws IOException {
    String guide = Files.readString(Checkout.root().resolve("docs/sdk-guide.md"));
    maven.ok(home, guide.split("```sh\nmvn ")[1].split("\ncd notes")[0].split("[\\s\\\\]+"));
    Path notes = home.resolve("notes");

    assertThat(maven.ok(notes, "package", "tenon:ship"))
        .contains("Tests run: 2, Failures: 0, Errors: 0, Skipped: 0");

    Cli tofu =
        Shell.withoutJava(new Cli(Peers.tofu(), notes), home).with("XDG_CACHE_HOME", "/dev/null");
    tofu.ok("init", "-plugin-dir=target/plugins");
    assertThat(tofu.ok("apply", "-auto-approve", "-no-color").text()).contains("size = 12");
    assertThat(notes.resolve("notes/hello")).hasContent("Hello, world");
  }

  @Test
  void aProjectWhoseTestsDidNotRunDoesNotShip() {
    Shell.ok(
        home, "cp -R \"$1/src\" .; sed 's|>3\\.6\\.1<|>2.12.4<|' \"$1/pom.xml\" >pom.xml", project);

    Cli.Result result = maven.run(home, "package", "tenon:ship");

    assertThat(result.status()).isNotZero();
    assertThat(result.out()).contains("Tests run: 0", "The tests did not run", "2.12.4");
    assertThat(home.resolve("target/mirror")).doesNotExist();
  }

  @Test
  void theCommandsForLibrariesRunNoIntegrationTestAndMakeNoArchive() {
    Shell.ok(
        home,
        "mkdir testkit; cp \"$1/pom.xml\" .; cp \"$1/testkit/pom.xml\" testkit",
        Checkout.root());
    Path testkit = home.resolve("testkit");

    assertThat(maven.ok(testkit, "-DskipTests", "failsafe:integration-test"))
        .contains("Tests are skipped");
    assertThat(
            maven.ok(
                testkit,
                "-Plibraries",
                "failsafe:integration-test",
                "exec:exec@assemble",
                "exec:exec@distribute"))
        .containsSubsequence("Tests are skipped", "skipping execute", "skipping execute");
  }

  @Test
  void theChecksumsCoverTheZipAndTheManifest() throws IOException {
    Path folder = project.resolve("target/mirror/" + ADDRESS);
    List<String> expected = new ArrayList<>();
    for (String suffix : List.of(".zip", "_manifest.json")) {
      Path file = Shell.find(folder, suffix).get(0);
      expected.add(
          Hashing.sha256().hashBytes(Files.readAllBytes(file)) + "  " + file.getFileName());
    }
    assertThat(Files.readAllLines(Shell.find(folder, "_SHA256SUMS").get(0))).isEqualTo(expected);
  }

  @Test
  void tenonInstallsItFromAMirrorAndAppliesWithNoJavaAndNoCache()
      throws IOException, GeneralSecurityException {
    Shell.ok(home, "tar -xzf \"$1\"/target/dist/*.tar.gz --strip-components=1", Checkout.root());
    // Making class archives is slow, and DistributionIT covers it.
    installAndApplyWith(withoutJava(home.resolve("bin/tenon")).with("XDG_CACHE_HOME", "/dev/null"));
  }

  @Test
  void openTofuInstallsItFromAMirrorAndAppliesWithNoJava()
      throws IOException, GeneralSecurityException {
    installAndApplyWith(withoutJava(Peers.tofu()));
  }

  private Cli withoutJava(Path core) {
    return Shell.withoutJava(new Cli(core, home.resolve("work")), home);
  }

  private void installAndApplyWith(Cli core) throws IOException, GeneralSecurityException {
    try (LoopbackSite site = new LoopbackSite()) {
      for (Path file : Shell.find(project.resolve("target/mirror/" + ADDRESS), "")) {
        if (Files.isRegularFile(file)) {
          site.put("/mirror/" + ADDRESS + "/" + file.getFileName(), file);
        }
      }
      Cli cli =
          core.write("main.tf", CONFIGURATION)
              .write("mirror.tfrc", site.mirrorConfiguration())
              .with("TF_CLI_CONFIG_FILE", home.resolve("work/mirror.tfrc").toString())
              .with("SSL_CERT_FILE", site.certificate().toString());
      cli.ok("init");
      assertThat(cli.ok("apply", "-auto-approve", "-no-color").out()).contains("1 added");
    }
  }
}
