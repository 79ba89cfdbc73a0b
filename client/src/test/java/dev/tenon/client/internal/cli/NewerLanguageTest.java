package dev.tenon.client.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testing.Peers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What OpenTofu 1.12 and Terraform 1.15 added. */
class NewerLanguageTest {
  private InProcess tenon;

  @BeforeEach
  void start(@TempDir Path directory) {
    tenon = new InProcess(directory);
  }

  private String outputOf(String file, String text) {
    tenon.write(file, text).ok("apply", "-auto-approve");
    return tenon.ok("output", "-json", "it").out().strip();
  }

  @ParameterizedTest
  @ValueSource(strings = {"~> 1.11.0", ">= 1.12", "~> 1.12.0", "1.12.2"})
  void aModuleMayAskForEitherRelease(String constraint) {
    String text =
        """
        terraform { required_version = "%s" }
        language {
          edition = tofu2024
          compatible_with {
            opentofu = ">= 1.12"
            other    = ["anything"]
          }
        }
        """;

    assertThat(tenon.write("main.tf", text.formatted(constraint)).ok("validate").out())
        .contains("Success");
  }

  @Test
  void aConstVariableTakesOnlyWhatIsKnownWhileReading() {
    tenon.write("part/main.tf", "variable \"zone\" { const = true }");
    String call =
        """
        variable "root" {
          const   = %s
          default = "a"
        }
        resource "terraform_data" "late" {}
        module "part" {
          source = "./part"
          zone   = %s
        }
        """;

    tenon.write("main.tf", call.formatted(true, "upper(var.root)")).ok("plan");
    assertThat(tenon.write("main.tf", call.formatted(true, "terraform_data.late.id")).fails("plan"))
        .contains("Dynamic value in static context");
    assertThat(tenon.write("main.tf", call.formatted(false, "var.root")).fails("plan"))
        .contains("has const = false");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          value = yamldecode("<<: [{a: 1, b: 1}, {b: 2}]")                 | {"a":1,"b":2}
          value = convert([2, 1, 2], set(string))                          | ["1","2"]
          value = convert({}, object({;a = optional(number, 3);}))         | {"a":3}
          value = convert(null, list(string)) == null ? 1 : 2              | 1
          value = issensitive(convert([sensitive(1)], list(string))[0])    | true
          value = can(convert("a", number))                                | false
          value = { a = 1, b = 2 };type = object({ a = string })           | {"a":"1"}
          """)
  void valuesAreMergedAndConverted(String arguments, String json) {
    assertThat(outputOf("main.tf", "output \"it\" {\n" + arguments.replace(';', '\n') + "\n}"))
        .isEqualTo(json);
  }

  @Test
  void convertTakesUnknownsAndWorksInJsonSyntax() {
    String text =
        """
        {"resource": {"terraform_data": {"a": {"input": 1}}},
         "output": {"it": {"value":
           "${convert({\\"a\\" = terraform_data.a.output}, object({a = string, b = optional(string, \\"c\\")}))}"}}}
        """;

    assertThat(outputOf("main.tf.json", text)).isEqualTo("{\"a\":\"1\",\"b\":\"c\"}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          value = yamldecode("<<: [1]")            | list of mappings
          value = convert(1, "string")             | without quotes
          value = "a";type = number                | does not suit its type
          value = [sensitive(1)];type = set(string) | refers to sensitive values
          """)
  void whatCannotBeConvertedIsRefused(String arguments, String message) {
    tenon.write("main.tf", "output \"it\" {\n" + arguments.replace(';', '\n') + "\n}");

    assertThat(tenon.fails("plan")).contains(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"init", "get", "validate", "test", "output", "output o", "show", "show saved"})
  void jsonIntoWritesWhatJsonWouldPrintToAPrivateFile(String command) throws IOException {
    tenon.write("main.tf", "output \"o\" { value = 1 }").write("a.tftest.hcl", "run \"r\" {}");
    tenon.ok("apply", "-auto-approve");
    tenon.ok("plan", "-out=saved");
    String time = "\"@?timestamp\":\"[^\"]*\"";

    String text = tenon.ok((command + " -json-into=log").split(" ")).out();

    assertThat(text).isEqualTo(tenon.ok(command.split(" ")).out());
    assertThat(tenon.read("log").replaceAll(time, ""))
        .isEqualTo(tenon.ok((command + " -json").split(" ")).out().replaceAll(time, ""));
    assertThat(Files.getPosixFilePermissions(tenon.directory().resolve("log")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void aReferenceToADeprecatedAttributeOfANestedBlockWarns() {
    String text =
        """
        resource "vault_database_secret_backend_connection" "c" {
          backend = "db"
          name    = "c"
          snowflake { username = "u" }
        }
        locals { part = vault_database_secret_backend_connection.c.snowflake[0].%s }
        """;
    tenon.write("main.tf", text.formatted("username")).ok("init", "-plugin-dir=" + Peers.plugins());
    assertThat(tenon.ok("validate").text()).doesNotContain("deprecated");

    assertThat(tenon.write("main.tf", text.formatted("password")).ok("validate").text())
        .contains("The attribute \"password\" is deprecated");
  }

  @Test
  void jsonIntoWritesTheStreamBesideTheText() {
    tenon.write("main.tf", "resource \"terraform_data\" \"a\" {}");

    assertThat(tenon.fails("apply", "-auto-approve", "-json-into=no/log")).contains("no/log");
    assertThat(tenon.fails("plan", "-json", "-json-into=log")).contains("-json-into");
    assertThat(tenon.fails("taint", "-json-into=log", "a.b"))
        .contains("Unsupported flag -json-into");
    assertThat(tenon.typing("yes\n").ok("apply", "-json-into=log").out())
        .contains("Creating...", "Apply complete! Resources: 1 added")
        .doesNotContain("@level");
    assertThat(tenon.read("log")).contains("\"planned_change\"", "\"apply_complete\"");

    assertThat(tenon.write("main.tf", "nope {}").fails("plan", "-json-into=log")).contains("nope");
    assertThat(tenon.read("log")).contains("\"diagnostic\"").doesNotContain("apply_complete");
  }
}
