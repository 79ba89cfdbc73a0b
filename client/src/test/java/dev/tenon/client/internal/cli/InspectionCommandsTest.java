package dev.tenon.client.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectionCommandsTest {
  @TempDir Path directory;
  private InProcess tenon;

  @BeforeEach
  void apply() {
    tenon =
        new InProcess(directory)
            .write(
                "main.tf",
                """
                variable "size" { default = 2 }
                resource "terraform_data" "a" { input = { names = ["x", "é"], size = var.size } }
                resource "terraform_data" "b" { input = terraform_data.a.output.size }
                output "whole" { value = terraform_data.a.output }
                output "text" { value = "two\\nlines" }
                output "secret" {
                  value     = "hunter2"
                  sensitive = true
                }
                """);
    tenon.ok("apply", "-auto-approve");
  }

  @Test
  void outputsArePrintedAsOpenTofuPrintsThem() {
    Cli tofu = new Cli(Peers.tofu(), directory);
    for (String line :
        List.of(
            "output",
            "output -json",
            "output whole",
            "output -json whole",
            "output -raw text",
            "output secret",
            "output -show-sensitive")) {
      assertThat(tenon.ok(line.split(" ")).out())
          .as(line)
          .isEqualTo(tofu.ok(line.split(" ")).out());
    }
  }

  @Test
  void anOutputThatCannotBePrintedLeavesStandardOutputEmpty() {
    Cli.Result missing = tenon.run("output", "-raw", "txt");

    assertThat(missing.status()).isOne();
    assertThat(missing.out()).isEmpty();
    assertThat(missing.text()).contains("Did you mean \"text\"?");
    assertThat(tenon.fails("output", "-raw", "whole")).contains("Use -json");
  }

  @Test
  void showReadsTheStateOrAStateFile() throws IOException {
    String json = tenon.ok("show", "-json").out();

    assertThat(
            new ObjectMapper()
                .readTree(json)
                .at("/values/root_module/resources/1/values/output")
                .asInt())
        .isEqualTo(2);
    assertThat(tenon.ok("show", "-json", "terraform.tfstate").out()).isEqualTo(json);
    assertThat(tenon.ok("show").out()).contains("# terraform_data.a:").doesNotContain("hunter2");
    assertThat(tenon.fails("show", "missing")).contains("missing").doesNotContain("Internal error");
    assertThat(new InProcess(Files.createDirectory(directory.resolve("new"))).ok("show").out())
        .isEqualTo("No state.\n");
  }

  @Test
  void theConsoleSeesVariablesAndTheState() {
    String typed =
        "var.size\n\nterraform_data.a.output.names[\n  1\n]\ntype([1])\nsensitive(1)\nexit\n4\n";

    assertThat(tenon.typing(typed).ok("console", "-var=size=3").out().lines())
        .containsExactly("\"3\"", "\"é\"", "tuple([", "    number,", "])", "(sensitive value)");
    Cli.Result failed = tenon.typing("1\nvar.nope\n3\n").run("console");
    assertThat(failed.status()).isOne();
    assertThat(failed.out()).isEqualTo("1\n");
  }

  @Test
  void validateGivesItsVerdictToPeopleAndToPrograms() throws IOException {
    assertThat(tenon.ok("validate").out()).contains("The configuration is valid.");
    tenon.write("bad.tf", "output \"x\" { value = var.nope }\noutput \"y\" { value = local.nope }");
    Cli.Result result = tenon.run("validate", "-json");

    assertThat(result.status()).isOne();
    assertThat(new ObjectMapper().readTree(result.out()).path("error_count").asInt()).isEqualTo(2);
  }

  @Test
  void theGraphAndTheSchemasArePrintedAlone() throws IOException {
    assertThat(tenon.ok("graph").out())
        .startsWith("digraph")
        .containsPattern("terraform_data\\.b.* -> .*terraform_data\\.a");
    assertThat(
            new ObjectMapper()
                .readTree(tenon.ok("providers", "schema", "-json").out())
                .path("provider_schemas")
                .path("terraform.io/builtin/terraform")
                .path("resource_schemas")
                .has("terraform_data"))
        .isTrue();
  }

  @Test
  void refreshChangesNoObject() {
    assertThat(tenon.ok("refresh", "-var=size=5").out()).contains("Outputs:", "\"size\" = 2");
  }

  @Test
  void aStateWithoutOutputsIsAWarningThatAScriptDoesNotCapture() {
    Cli.Result result = tenon.ok("output", "-state=none.tfstate", "-raw", "text");

    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("No outputs found");
  }
}
