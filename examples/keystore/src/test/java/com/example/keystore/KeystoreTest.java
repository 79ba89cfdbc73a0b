package com.example.keystore;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the provider once, with {@code --debug}, and attaches each {@code tofu} to it. */
class KeystoreTest {
  @TempDir static Path home;
  private static Process provider;
  private static String reattach;
  private Folder folder;

  @BeforeAll
  static void startProvider() throws IOException {
    provider =
        new ProcessBuilder(
                Folder.jdkTool("java"),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                KeystoreProvider.class.getName(),
                "--debug",
                "example.com/tenon/keystore")
            .directory(home.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    reattach =
        provider
            .inputReader()
            .lines()
            .filter(line -> line.startsWith("export"))
            .findFirst()
            .orElseThrow()
            .split("'")[1];
  }

  @AfterAll
  static void stopProvider() {
    provider.destroy();
  }

  /** Relative paths start at the provider's own folder, so all tests share it. */
  @BeforeEach
  void useProvider() throws IOException {
    folder = new Folder(home, reattach).write("provider.tf", example("provider/provider.tf"));
  }

  @AfterEach
  void emptyFolder() throws IOException {
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.skip(1).sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  private static String example(String file) throws IOException {
    return Files.readString(Path.of("examples", file));
  }

  @Test
  void keytoolReadsWhatTheExampleWritesAndDriftIsUndone() throws Exception {
    folder.write("main.tf", example("resources/keystore_file/resource.tf")).init();
    folder.apply();
    assertThat(folder.keytool("-list -v -keystore server.p12"))
        .contains("Keystore type: PKCS12", "PrivateKeyEntry", "CN=web.example.com");
    assertThat(folder.keytool("-list -keystore truststore.jks"))
        .contains("Keystore type: JKS", "web,", "trustedCertEntry");
    assertThat(Files.readString(home.resolve("terraform.tfstate"))).doesNotContain(Folder.PASSWORD);
    assertThat(
            folder.write("data.tf", example("data-sources/keystore_file/data-source.tf")).apply())
        .contains("0 added, 0 changed", "expiry = \"2");

    folder.keytool("-changealias -alias web -destalias other -keystore truststore.jks");
    Files.writeString(home.resolve("server.p12"), "damaged");

    assertThat(folder.apply())
        .contains("server.p12 is not a keystore", "- alias = \"other\"", "2 changed");
    folder.assertSettled();
  }

  private static final String SIGNED =
      """
      resource "tls_private_key" "k" {
        for_each  = toset(["RSA", "ED25519"])
        algorithm = each.key
      }
      resource "tls_self_signed_cert" "ca" {
        private_key_pem       = tls_private_key.k["ED25519"].private_key_pem
        is_ca_certificate     = true
        validity_period_hours = 1
        allowed_uses          = ["cert_signing"]
        subject { common_name = "ca" }
      }
      resource "tls_cert_request" "leaf" {
        private_key_pem = tls_private_key.k["RSA"].private_key_pem
        subject { common_name = "leaf" }
      }
      resource "tls_locally_signed_cert" "leaf" {
        cert_request_pem      = tls_cert_request.leaf.cert_request_pem
        ca_private_key_pem    = tls_private_key.k["ED25519"].private_key_pem
        ca_cert_pem           = tls_self_signed_cert.ca.cert_pem
        validity_period_hours = 1
        allowed_uses          = ["server_auth"]
      }
      resource "keystore_file" "k" {
        path = "my keys/k"
        %s
        private_key {
          alias                 = "leaf"
          private_key_pem       = tls_private_key.k["RSA"].%s
          certificate_chain_pem = replace(tls_locally_signed_cert.leaf.cert_pem, "\\n", "\\r\\n")
        }
        private_key {
          alias                 = "ca"
          private_key_pem       = tls_private_key.k["%s"].private_key_pem
          certificate_chain_pem = tls_self_signed_cert.ca.cert_pem
        }
      }
      """;

  @Test
  void keysOfEachKindSurviveANewFormatAndPasswordAndAWrongOneIsRefused() throws Exception {
    folder
        .write(
            "main.tf", SIGNED.formatted("password = \"the first\"", "private_key_pem", "ED25519"))
        .init();
    folder.apply();
    folder
        .write(
            "main.tf",
            SIGNED.formatted("password = \"the first\"", "private_key_pem_pkcs8", "ED25519"))
        .assertSettled();

    assertThat(
            folder
                .write(
                    "main.tf", SIGNED.formatted("format = \"jks\"", "private_key_pem", "ED25519"))
                .apply())
        .contains("1 changed");
    Files.copy(home.resolve("my keys/k"), home.resolve("copy"));
    assertThat(folder.keytool("-list -keystore copy")).contains("Keystore type: JKS", "2 entries");

    assertThat(
            folder.write("main.tf", SIGNED.formatted("", "private_key_pem", "RSA")).tofu(1, "plan"))
        .contains("private_key[\"ca\"] has a key that does not belong to its first certificate");
  }

  @Test
  void aFileOfKeytoolsIsNotOverwrittenButImported() throws Exception {
    folder.keytool("-genkeypair -alias old -keyalg EC -dname CN=old -keystore old.p12");
    byte[] original = Files.readAllBytes(home.resolve("old.p12"));
    folder.write("main.tf", "resource \"keystore_file\" \"k\" { path = \"old.p12\" }");
    assertThat(folder.tofu(1, "apply", "-auto-approve")).contains("File exists");

    folder.tofu(0, "import", "keystore_file.k", "old.p12");
    assertThat(Files.readString(home.resolve("terraform.tfstate")))
        .contains("BEGIN PRIVATE KEY", "\"old\"");
    assertThat(home.resolve("old.p12")).hasBinaryContent(original);

    folder.keytool("-genseckey -alias aes -keyalg AES -keysize 128 -keystore old.p12");
    assertThat(folder.tofu(1, "plan")).contains("The entry \"aes\" is a secret key");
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
