package dev.tenon.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testing.Checkout;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(booleans = {false, true})
class LauncherIT {
  @Parameter boolean onJava25;
  @TempDir Path scratch;

  private Cli launcherIn(Path directory) {
    return new Cli(Checkout.launcher(), directory)
        .with("JAVA_HOME", onJava25 ? Peers.java25().toString() : System.getProperty("java.home"));
  }

  @Test
  void fromJava25TheCoreAndAProviderStartWithLinkedClasses() throws IOException {
    Shell.ok(scratch, "cp \"$1\"/packaging/training/* .", Checkout.root());
    Cli tenon = launcherIn(scratch);
    tenon.ok("init", "-plugin-dir=" + Checkout.plugins());

    tenon
        .with("TENON_JAVA_OPTS", "-Xlog:all=info:file=core.log")
        .with("TENON_PROVIDER_JAVA_OPTS", "-Xlog:all=info:file=provider.log")
        .ok("plan");

    for (String log : List.of("core.log", "provider.log")) {
      assertThat(Files.readString(scratch.resolve(log)).contains("Using AOT-linked classes: true"))
          .as(log)
          .isEqualTo(onJava25 || Runtime.version().feature() >= 25);
    }
  }

  @Test
  void aPlainRunLoadsNoHeavyLibraryAndTakesItsClassesFromTheArchive() throws IOException {
    Shell.ok(scratch, "cp \"$1\"/packaging/training/* .", Checkout.root());
    Cli tenon = launcherIn(scratch);
    tenon.ok("init", "-plugin-dir=" + Checkout.plugins());
    tenon.with("TENON_JAVA_OPTS", "-Xlog:class+load:file=loaded.log").ok("apply", "-auto-approve");
    assertThat(Files.readAllLines(scratch.resolve("loaded.log")))
        .anyMatch(line -> line.contains("io.netty.") && line.endsWith("shared objects file"))
        .noneMatch(
            Pattern.compile(
                    " (org.bouncycastle|software.amazon|org.postgresql|ch.qos.logback|com.fasterxml.jackson.databind)\\.")
                .asPredicate());
  }

  @ParameterizedTest
  @CsvSource({"JAVA_TOOL_OPTIONS, -XX:+UseG1GC -Xmx90m", "JDK_JAVA_OPTIONS, -XX:+UseParallelGC"})
  void optionsForOtherJavaProgramsStopNeitherTheCoreNorAProvider(String variable, String options) {
    Cli tenon =
        launcherIn(scratch)
            .with(variable, options)
            .with("XDG_CACHE_HOME", "/dev/null")
            .write(
                "main.tf",
                """
                terraform {
                  required_providers {
                    lab = { source = "example.com/tenon/lab" }
                  }
                }
                resource "lab_noop" "a" {}
                """);
    tenon.ok("init", "-plugin-dir=" + Checkout.plugins());

    assertThat(tenon.ok("plan", "-no-color").out()).contains("1 to add");
  }

  @Test
  void aGrepWithoutOptionZWillDo() throws IOException {
    Cli tenon =
        launcherIn(scratch)
            .write(
                "bin/grep",
                "#!/bin/sh\ncase $1 in -*z*) exit 2 ;; esac\nPATH=${PATH#*:} exec grep \"$@\"\n")
            .write("main.tf", "variable \"with-dash\" {}\noutput \"o\" { value = var.with-dash }")
            .with("PATH", scratch.resolve("bin") + ":" + System.getenv("PATH"))
            .with("TF_VAR_with-dash", "given");
    Files.setPosixFilePermissions(
        scratch.resolve("bin/grep"), PosixFilePermissions.fromString("rwx------"));

    assertThat(tenon.ok("plan", "-input=false").out()).contains("\"given\"");
  }

  @Test
  void textAndVariablesSurviveTheShellInAnyLocale() throws IOException {
    Path work = Files.createDirectory(scratch.resolve("größe 名前"));
    Cli tenon =
        launcherIn(work)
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
