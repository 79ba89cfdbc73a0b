package dev.tenon.client.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The table of docs/compatibility.md, as a user meets it. */
class CompatibilityTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          terraform {;cloud {};}                                    | the cloud block
          terraform {;state_store "a" {};}                          | the state_store block
          terraform {;backend "consul" {};}                         | no "consul" backend
          terraform { experiments = [a] }                           | experiments
          terraform { language = TF2030 }                           | edition
          language { edition = tofu2030 }                           | edition
          language { experiments = [a] }                            | experiments
          language {;compatible_with { opentofu = "> 1.13" };}      | "> 1.13" rules out
          terraform { required_version = ">= 1.13" }                | ">= 1.13" rules out
          action "a_b" "c" {}                                       | action blocks
          resource "a_b" "c" {;lifecycle {;action_trigger {};};}    | action_trigger blocks
          resource "a_b" "c" {;provisioner "chef" {};}              | "chef" provisioner
          module "m" { source = "hg::http://127.0.0.1/m" }          | hg
          module "m" { source = "hg::http://127.0.0.1/m.zip" }      | hg
          module "m" { source = "oci://127.0.0.1/m" }               | oci
          """)
  void whatTenonLacksIsRefusedByName(String lines, String name) {
    InProcess tenon = new InProcess(directory).write("main.tf", lines.replace(';', '\n'));

    String printed = tenon.fails("init", "-plugin-dir=.");

    String withoutSource = printed.replace(lines, "");
    assertThat(withoutSource).contains(name).containsPattern("not support|has no|rules out");
  }
}
