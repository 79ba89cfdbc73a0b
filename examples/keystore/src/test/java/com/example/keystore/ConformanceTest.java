package com.example.keystore;

import dev.tenon.testkit.conformance.Conformance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class ConformanceTest {
  private static final String SAMPLES =
      """
      provider "keystore" {
        password = "changeit"
      }

      resource "keystore_file" "with_a_key" {
        path = "${path.module}/first"
        private_key {
          alias                 = "web"
          private_key_pem       = file("key.pem")
          certificate_chain_pem = file("certificate.pem")
        }
        conformance { import_id = self.path }
      }

      resource "keystore_file" "converted" {
        path   = "${path.module}/first"
        format = "jks"
        private_key {
          alias                 = "web"
          private_key_pem       = file("key.pem")
          certificate_chain_pem = file("certificate.pem")
        }
        conformance { import_id = self.path }
      }

      resource "keystore_file" "moved" {
        path = "${path.module}/second"
        trusted_certificate {
          alias           = "web"
          certificate_pem = file("certificate.pem")
        }
        conformance { import_id = self.path }
      }

      data "keystore_file" "existing" {
        path = "${path.module}/source.p12"
      }
      """;

  @TestFactory
  Stream<DynamicTest> keepsTheRules(@TempDir Path folder) throws Exception {
    Keytool.run(folder, "-genkeypair -alias web -keyalg EC -dname CN=web -keystore source.p12");
    char[] password = Keytool.PASSWORD.toCharArray();
    KeyStore source = KeyStore.getInstance(folder.resolve("source.p12").toFile(), password);
    writePem(folder.resolve("key.pem"), "PRIVATE KEY", source.getKey("web", password).getEncoded());
    writePem(
        folder.resolve("certificate.pem"),
        "CERTIFICATE",
        source.getCertificate("web").getEncoded());
    Path samples = Files.writeString(folder.resolve("samples.hcl"), SAMPLES);

    return Conformance.of(KeystoreProvider.PROVIDER).live(samples).tests();
  }

  private static void writePem(Path file, String label, byte[] der) throws IOException {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    Files.writeString(
        file, "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n".formatted(label, body));
  }
}
