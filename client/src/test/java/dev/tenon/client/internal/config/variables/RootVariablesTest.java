package dev.tenon.client.internal.config.variables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.tenon.client.internal.config.Configurations;
import dev.tenon.client.internal.config.VariableBlock;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.diagnostic.SourceFile;
import dev.tenon.value.Mark;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RootVariablesTest {
  private static final String SECRET =
      "variable \"token\" {\nsensitive = true\ntype = map(number)\n}\n";

  @TempDir Path directory;
  private final Diagnostics diagnostics = new Diagnostics();
  private final Map<String, String> environment = new HashMap<>();
  private final List<VariableOption> options = new ArrayList<>();
  private final List<String> asked = new ArrayList<>();
  private String answer;

  private void write(String name, String text) throws IOException {
    Files.writeString(directory.resolve(name), text);
  }

  private Map<String, Value> values(String configuration) {
    Map<String, VariableBlock> declared = Configurations.load(configuration).root().variables();
    RootVariables.Prompt prompt =
        variable -> {
          asked.add(variable.name());
          return answer;
        };
    Map<String, Value> values = new HashMap<>();
    new RootVariables(directory, environment, options, prompt)
        .complete(declared, diagnostics)
        .forEach(
            (name, given) ->
                diagnostics.addAll(
                    Configurations.errors(
                        () ->
                            values.put(
                                name,
                                FinalValue.of(declared.get(name), given.value(), given.range())))));
    return values;
  }

  @Test
  void eachSourceBeatsThoseBeforeIt() throws IOException {
    String one = "variable \"v\" {}";
    environment.put("TF_VAR_v", "environment");
    assertThat(values(one)).containsEntry("v", Value.of("environment"));
    for (String name :
        List.of(
            "terraform.tfvars", "terraform.tfvars.json", "a.auto.tfvars.json", "b.auto.tfvars")) {
      write(name, (name.endsWith("json") ? "{\"v\": \"%s\"}" : "v = \"%s\"").formatted(name));
      assertThat(values(one)).containsEntry("v", Value.of(name));
    }
    options.add(new VariableOption.Assignment("v=a=b"));
    assertThat(values(one)).containsEntry("v", Value.of("a=b"));
    write("my file", "v = \"named\"");
    options.add(new VariableOption.File("my file"));
    assertThat(values(one)).containsEntry("v", Value.of("named"));
    assertThat(diagnostics.list()).isEmpty();
  }

  @Test
  void textIsAnExpressionOnlyForATypeThatIsWrittenAndNotPrimitive() {
    List.of("a", "b", "c").forEach(name -> environment.put("TF_VAR_" + name, "[1]"));

    assertThat(
            values(
                "variable \"a\" {}\nvariable \"b\" { type = string }\nvariable \"c\" { type = any }"))
        .containsOnly(
            entry("a", Value.of("[1]")),
            entry("b", Value.of("[1]")),
            entry("c", Value.tuple(List.of(Value.of(1)))));
  }

  @Test
  void anUndeclaredNameIsAnErrorInAFlagAWarningInAFileAndNothingInTheEnvironment()
      throws IOException {
    environment.put("TF_VAR_other", "1");
    write("terraform.tfvars", "regoin = 1");
    options.add(new VariableOption.Assignment("regon=1"));

    values("variable \"region\" { default = 1 }");

    assertThat(diagnostics.list()).extracting(Diagnostic::isError).containsExactly(false, true);
    assertThat(diagnostics.list()).allMatch(found -> found.detail().contains("mean \"region\""));
  }

  @Test
  void onlyRequiredVariablesAreAskedFor() {
    String text = "variable \"a\" { default = 1 }\nvariable \"b\" { type = number }";
    answer = "7";
    assertThat(values(text)).containsOnly(entry("b", Value.of(7)));
    assertThat(asked).containsExactly("b");

    answer = null;
    values(text);
    assertThat(diagnostics.list())
        .extracting(Diagnostic::summary)
        .containsExactly("No value for required variable");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "token = \"hunter2\"",
        "token = { hunter2 = \"hunter2\" }",
        "token = hunter2",
        "token = hunter2()",
        "token = \"hunter2",
        "token hunter2",
        "token = \"hunter2\"\ntoken = \"hunter2\""
      })
  void noErrorShowsASensitiveValue(String text) throws IOException {
    write("terraform.tfvars", text);
    values(SECRET);
    write("terraform.tfvars", "");
    options.add(new VariableOption.Assignment(text.replaceFirst(" =? ?", "=")));
    values(SECRET);

    assertThat(diagnostics.list()).hasSizeGreaterThanOrEqualTo(2);
    for (Diagnostic error : diagnostics.list()) {
      SourceFile file = error.range().file();
      assertThat(error.summary() + error.detail() + file.shownText(0, file.text().length()))
          .doesNotContain("hunter2");
    }
  }

  @Test
  void nullTakesTheDefaultOnlyWhereItIsNotAllowed() {
    Map<String, VariableBlock> declared =
        Configurations.load(
                """
                variable "nullable" { default = 1 }
                variable "strict" {
                  type      = object({ size = optional(number, 3) })
                  default   = {}
                  nullable  = false
                  sensitive = true
                }
                variable "required" { nullable = false }
                """)
            .root()
            .variables();
    Value none = Value.nullOf(Type.DYNAMIC);

    assertThat(FinalValue.of(declared.get("nullable"), none, null).isNull()).isTrue();
    Value strict = FinalValue.of(declared.get("strict"), none, null);
    assertThat(strict.get("size")).isEqualTo(Value.of(3));
    assertThat(strict.marks()).containsExactly(Mark.SENSITIVE);
    assertThatThrownBy(() -> FinalValue.of(declared.get("required"), none, null))
        .hasMessageContaining("not nullable");
    assertThatThrownBy(
            () -> FinalValue.of(declared.get("nullable"), Value.of(1).mark(Mark.EPHEMERAL), null))
        .hasMessageContaining("ephemeral = true");
  }
}
