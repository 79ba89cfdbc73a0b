package dev.tenon.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testing.Checkout;
import dev.tenon.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT {
  @TempDir Path scratch;

  @Test
  void aPlainRunLoadsNoHeavyLibraryAndTakesItsClassesFromTheArchive() throws IOException {
    Shell.ok(scratch, "cp \"$1\"/packaging/training/* .", Checkout.root());
    Cli tenon = new Cli(Checkout.launcher(), scratch);
    tenon.ok("init", "-plugin-dir=" + Checkout.plugins());
    tenon.with("TENON_JAVA_OPTS", "-Xlog:class+load:file=loaded.log").ok("apply", "-auto-approve");
    assertThat(Files.readAllLines(scratch.resolve("loaded.log")))
        .anyMatch(line -> line.contains("io.netty.") && line.endsWith("shared objects file"))
        .noneMatch(
            Pattern.compile(
                    " (org.bouncycastle|software.amazon|org.postgresql|ch.qos.logback|com.fasterxml.jackson.databind)\\.")
                .asPredicate());
  }

  @Test
  void textAndVariablesSurviveTheShellInAnyLocale() throws IOException {
    Path work = Files.createDirectory(scratch.resolve("größe 名前"));
    Cli tenon =
        new Cli(Checkout.launcher(), work)
            .with("LC_ALL", "POSIX")
            .with("TF_VAR_with-dash", "línea\nzwei")
            .write(
                "é.tf",
                """
            variable "with-dash" {}
            variable "given" {}
            output "both" { value = "${var.given} ${var.with-dash}" }
            resource "terraform_data" "child" {
              provisioner "local-exec" { command = "env >environment" }
            }
            """);
    tenon.ok("apply", "-auto-approve", "-var=given=名前");
    assertThat(tenon.ok("output", "-raw", "both").out()).isEqualTo("名前 línea\nzwei");
    assertThat(Files.readAllLines(work.resolve("environment")))
        .contains("LC_ALL=POSIX")
        .noneMatch(line -> line.matches("(TENON_CALLER|tenon_).*"));
  }
}
