package com.example.keystore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tenon.testkit.junit.Acceptance;
import dev.tenon.testkit.junit.Plan;
import dev.tenon.testkit.junit.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.RegisterExtension;

class KeystoreTest {
  /** Has the {@code tls} provider under {@code plugins}. */
  private static final String PEERS = System.getenv().getOrDefault("TENON_PEERS", "");

  @RegisterExtension
  static final Acceptance KEYSTORE =
      Acceptance.of(KeystoreProvider.PROVIDER).withPlugins(Path.of(PEERS, "plugins"));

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
        path = abspath("${path.root}/my keys/k")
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

  private static Path prepare(Workspace work) {
    assumeTrue(!PEERS.isEmpty() || System.getenv("CI") != null, "TENON_PEERS is not set");
    work.write("provider.tf", "provider \"keystore\" { password = \"" + Keytool.PASSWORD + "\" }");
    return work.directory();
  }

  @TestTemplate
  void keysOfEachKindSurviveANewFormatAndPasswordAndAWrongOneIsRefused(Workspace work)
      throws Exception {
    Path folder = prepare(work);
    String password = "password = \"the first\"";
    work.configure(SIGNED.formatted(password, "private_key_pem", "ED25519")).apply();
    work.configure(SIGNED.formatted(password, "private_key_pem_pkcs8", "ED25519"));
    assertThat(work.plan()).isEmpty();

    Plan plan =
        work.configure(SIGNED.formatted("format = \"jks\"", "private_key_pem", "ED25519")).plan();
    assertThat(plan).updates("keystore_file.k").changingOnly("format", "password", "sha256");
    plan.apply();
    assertThat(Keytool.run(folder.resolve("my keys"), "-list -keystore k"))
        .contains("Keystore type: JKS", "2 entries");

    assertThat(work.configure(SIGNED.formatted("", "private_key_pem", "RSA")).failToPlan(Map.of()))
        .contains("private_key[\"ca\"] has a key that does not belong to its first certificate");
  }

  @TestTemplate
  void aFileOfKeytoolsIsNotOverwrittenButImported(Workspace work) throws Exception {
    Path folder = prepare(work);
    Path file = folder.resolve("old.p12");
    Keytool.run(folder, "-genkeypair -alias old -keyalg EC -dname CN=old -keystore old.p12");
    byte[] original = Files.readAllBytes(file);
    String resource = "resource \"keystore_file\" \"k\" { path = abspath(\"old.p12\") }\n";
    assertThat(work.configure(resource).failToApply(Map.of())).contains("File exists");

    work.configure(resource + "import {\nto = keystore_file.k\nid = \"" + file + "\"\n}");
    Plan plan = work.plan();
    assertThat(plan).updates("keystore_file.k").with("private_key", List.of());
    assertThat(plan.toString()).contains("1 to import", "\"old\"");
    assertThat(file).hasBinaryContent(original);

    Keytool.run(folder, "-genseckey -alias aes -keyalg AES -keysize 128 -keystore old.p12");
    assertThat(work.failToPlan(Map.of())).contains("The entry \"aes\" is a secret key");
  }
}
