package dev.tenon.client.internal.hcl;

import static dev.tenon.client.internal.hcl.Examples.value;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.client.internal.config.Configurations;
import dev.tenon.proto.internal.codec.TypeJson;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import dev.tenon.value.Mark;
import dev.tenon.value.Refinements;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypeConstraintTest {
  /** A type, and a value that suits it. */
  private static final List<String[]> FITTING =
      """
      object({a = optional(string)})                                  | {b = 1}
      object({a = optional(string, 1), b = optional(bool, true)})     | {b = null}
      object({a = optional(object({b = optional(number, 1)}), {})})   | {}
      object({a = optional(object({b = optional(number, 1)}))})       | {}
      object({a = optional(list(object({b = optional(number, 1)})), [{}])}) | {}
      object({a = optional(any), b = optional(any, [])})              | {}
      object({a = optional(map(any), {}), b = optional(list(any))})   | {}
      list(object({a = optional(string, "x")}))                       | [{}, null, {a = 1}]
      list(object({a = optional(any)}))                               | [{}, {a = 1}, {a = "x"}]
      list(object({a = optional(any, [])}))                           | [{}, {a = ["x"]}]
      set(object({a = optional(number, 1)}))                          | [{}, {a = 1}]
      map(object({a = optional(set(string), [])}))                    | {k = {}, l = {a = [2, 1]}}
      map(object({a = optional(map(any), {})}))                       | {k = {}, l = {a = {b = 1}}}
      map(object({a = any}))                                          | {}
      tuple([string, object({a = optional(bool, false)})])            | [1, {}]
      list(any)                                                       | [1, "a", null]
      list(any)                                                       | [{a = 1}, {b = "x"}]
      list(map(any))                                                  | [{a = 1}, {}]
      map(any)                                                        | {a = [], b = [1]}
      map(list(any))                                                  | {a = [], b = [1]}
      map(any)                                                        | {a = {x = null}, b = {x = 1}}
      set(number)                                                     | ["1", 1, 1.0]
      list                                                            | [true, "a"]
      any                                                             | [1, {a = null}]
      """
          .lines()
          .map(line -> line.split(" +\\| "))
          .toList();

  private static Value fit(String type, String given) {
    return TypeConstraint.parse(Examples.parse(type)).apply(value(given));
  }

  @Test
  void defaultsAndConversionsGiveTheValuesAndTypesOfOpenTofu(@TempDir Path directory) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < FITTING.size(); i++) {
      String[] example = FITTING.get(i);
      text.append(
          "variable \"v%d\" {\ntype = %s\ndefault = %s\n}\n".formatted(i, example[0], example[1]));
      text.append("output \"v%d\" { value = var.v%d }\n".formatted(i, i));
    }
    Cli tofu = new Cli(Peers.tofu(), directory).write("main.tf", text.toString());
    tofu.ok("apply", "-auto-approve");

    Value outputs = value("jsondecode(" + Literals.quote(tofu.ok("output", "-json").out()) + ")");

    for (int i = 0; i < FITTING.size(); i++) {
      Value fitted = fit(FITTING.get(i)[0], FITTING.get(i)[1]);
      assertThat(outputs.get("v" + i).get("value")).isEqualTo(value(Literals.write(fitted, "")));
      assertThat(fitted.type()).isEqualTo(type(outputs.get("v" + i).get("type")));
    }
  }

  private static Type type(Value json) {
    byte[] text =
        Examples.SCOPE.function("jsonencode").call(List.of(json)).asString().getBytes(UTF_8);
    return TypeJson.decode(text);
  }

  @Test
  void defaultsKeepMarksAndWaitForUnknowns() {
    Value fitted =
        fit("object({a = optional(string, \"x\"), b = string})", "{a = u_str, b = secret}");

    assertThat(fitted.get("a")).isEqualTo(Value.unknown(Type.STRING, Refinements.NOT_NULL));
    assertThat(fitted.get("b").marks()).containsExactly(Mark.SENSITIVE);
  }

  @Test
  void aMismatchNamesItsPlace() {
    assertThatThrownBy(() -> fit("map(list(object({a = number})))", "{k = [{a = 1}, {a = []}]}"))
        .isInstanceOfSatisfying(
            ValueException.class, wrong -> assertThat(wrong.path()).hasToString("[\"k\"][1].a"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "text",
        "set",
        "list(list)",
        "list(string, number)",
        "optional(string)",
        "object({\"a\" = string})",
        "object({a = string, a = bool})",
        "object({a = optional(number, \"x\")})",
        "object({a = optional(string, upper(\"x\"))})",
        "tuple(string)"
      })
  void aMalformedTypeIsRefused(String type) {
    assertThat(Configurations.errors(() -> TypeConstraint.parse(Examples.parse(type)))).hasSize(1);
  }
}
