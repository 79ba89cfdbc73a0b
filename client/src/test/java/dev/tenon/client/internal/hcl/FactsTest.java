package dev.tenon.client.internal.hcl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.client.internal.cli.InProcess;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FactsTest {
  private static final String TOO_SHORT =
      """
      variable "word" {
        default   = "hunter2"
        sensitive = %s
        validation {
          condition     = length(var.word) > 8
          error_message = "Too short."
        }
      }
      """;

  @TempDir Path directory;

  private String failedPlan(String text) {
    return new InProcess(directory).write("main.tf", text).fails("plan");
  }

  @Test
  void anErrorShowsTheReferencesOnItsLineAndTheTurnThatFailed() {
    String printed =
        failedPlan(
            """
            locals {
              zones = tolist(["a", "b"])
              picks = [for i in [1, 2, 3] : local.zones[i]]
            }
            """);

    assertThat(printed).contains("│ i is 2 │ local.zones is list of string with 2 elements");
  }

  @Test
  void aFailedValidationShowsTheValue() {
    assertThat(failedPlan(TOO_SHORT.formatted(false))).contains("var.word is \"hunter2\"");
  }

  @Test
  void aSensitiveValueIsNotShown() {
    assertThat(failedPlan(TOO_SHORT.formatted(true)))
        .contains("var.word has a sensitive value")
        .doesNotContain("hunter2");
  }

  @Test
  void noValueIsShownWhereOneCouldBeBoundForNoStore() {
    String unstored =
        """
        resource "terraform_data" "a" {
          input = var.word
          lifecycle { no_store = [input] }
        }
        """;

    assertThat(failedPlan(TOO_SHORT.formatted(false) + unstored))
        .contains("Too short.")
        .doesNotContain("hunter2");
  }
}
