package com.example.keystore;

import static dev.tenon.testkit.junit.Core.OPENTOFU;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tenon.testkit.junit.Acceptance;
import dev.tenon.testkit.junit.Plan;
import dev.tenon.testkit.junit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The files under {@code examples}, which the reference pages show. */
class ExamplesTest {
  /** Has the {@code tls} provider under {@code plugins}. */
  private static final String PEERS = System.getenv().getOrDefault("TENON_PEERS", "");

  @RegisterExtension
  static final Acceptance KEYSTORE =
      Acceptance.of(KeystoreProvider.PROVIDER)
          .withSource("example.com/tenon/keystore")
          .withPlugins(Path.of(PEERS, "plugins"))
          .on(OPENTOFU);

  private static Path prepare(Workspace work) throws IOException {
    assumeTrue(!PEERS.isEmpty() || System.getenv("CI") != null, "TENON_PEERS is not set");
    work.write("provider.tf", example("provider/provider.tf"));
    work.write("password.auto.tfvars", "password = \"" + Keytool.PASSWORD + "\"");
    return work.directory();
  }

  /** The provider runs in this JVM, where a relative path would not start at the workspace. */
  private static String example(String file) throws IOException {
    return Files.readString(Path.of("examples", file))
        .replaceAll("\"(\\w+\\.(p12|jks))\"", "abspath(\"$1\")");
  }

  @TestTemplate
  void keytoolReadsWhatTheExampleWritesAndDriftIsUndone(Workspace work) throws Exception {
    Path folder = prepare(work);
    String resources = example("resources/keystore_file/resource.tf");
    work.configure(resources).apply();
    assertThat(Keytool.run(folder, "-list -v -keystore server.p12"))
        .contains("Keystore type: PKCS12", "PrivateKeyEntry", "CN=web.example.com");
    assertThat(Keytool.run(folder, "-list -keystore truststore.jks"))
        .contains("Keystore type: JKS", "web,", "trustedCertEntry");
    assertThat(folder.resolve("terraform.tfstate")).content().doesNotContain(Keytool.PASSWORD);

    work.configure(resources + example("data-sources/keystore_file/data-source.tf"));
    assertThat(work.apply().output("expiry").asString()).startsWith("2");

    Keytool.run(folder, "-changealias -alias web -destalias other -keystore truststore.jks");
    Files.writeString(folder.resolve("server.p12"), "damaged");
    Plan plan = work.plan();

    assertThat(plan).updates("keystore_file.server").and().updates("keystore_file.truststore");
    assertThat(plan.toString()).containsIgnoringWhitespaces("server.p12 is not a keystore");
    assertThat(plan.apply()).has("keystore_file.truststore", "trusted_certificate[*].alias", "web");
  }

  @Test
  void theReferencePagesAreUpToDate(@TempDir Path copy) throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("examples"))) {
      for (Path file : files.toList()) {
        Files.copy(file, copy.resolve(file));
      }
    }
    KeystoreProvider.PROVIDER.serve("--docs", copy.resolve("docs").toString());

    for (String page : List.of("index.md", "resources/file.md", "data-sources/file.md")) {
      assertThat(Path.of("docs", page)).hasSameTextualContentAs(copy.resolve("docs").resolve(page));
    }
  }
}
