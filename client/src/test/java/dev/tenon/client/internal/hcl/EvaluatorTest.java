package dev.tenon.client.internal.hcl;

import static dev.tenon.client.internal.hcl.Examples.errors;
import static dev.tenon.client.internal.hcl.Examples.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Mark;
import dev.tenon.value.Value;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvaluatorTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"a${M}\"",
        "\"${u_str}${M}\"",
        "\"%{ if M != \"\" }a%{ endif }\"",
        "\"%{ for v in [M] }${v}%{ endfor }\"",
        "-length(M) + 1 > 0 || true",
        "!(M == u_str)",
        "[M] == [\"a\"]",
        "M == \"a\" ? 1 : 2",
        "u_bool ? M : \"a\"",
        "true ? [M] : [1, 2]",
        "{(M) = 1}",
        "{a = M}.a",
        "[{a = M}][*].a",
        "split(\"n\", M)[0]",
        "split(\"n\", M)[*]",
        "tomap({hunter2 = 1})[M]",
        "[for v in split(\"n\", M) : 1]",
        "[for v in [1] : v if M == \"\"]",
        "{for v in [1] : M => v}",
        "toset([M])",
        "upper([M]...)",
        "max(split(\"hunter\", \"1${M}\")...)",
        "try({}.a, M)",
        "try(tonumber(\"${u_str}${M}\"), 1)"
      })
  void everyKindOfMarkFollowsItsValue(String form) {
    assertThat(Marks.all(value(form.replace("M", "secret")))).containsExactly(Mark.SENSITIVE);
    assertThat(Marks.all(value(form.replace("M", "fleeting")))).containsExactly(Mark.EPHEMERAL);
    assertThat(Marks.all(value(form.replace("M", "unstored")))).containsExactly(Examples.UNSTORED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "u_bool ? [unstored] : []",
        "[for v in u_list : unstored]",
        "[for v in [unstored] : v if u_bool]",
        "{(u_str) = unstored}",
        "try(u_map.a, [unstored])",
        "{hunter2 = 1}[unstored]"
      })
  void whatMayComeToHoldAnUnstoredValueIsMarkedAtOnce(String text) {
    assertThat(value(text).marks()).containsExactly(Examples.UNSTORED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}[secret]",
        "tomap({})[secret]",
        "secret + 1",
        "[][secret]",
        "{(secret) = 1}.hunter",
        "{for v in [1, 2] : secret => v}",
        "{for v in sensitive([\"hunter2\", \"hunter2\"]) : v => v}",
        "[for v in sensitive([\"hunter2\"]) : {}[v]]",
        "[for v in sensitive([\"hunter2\"]) : tonumber(v)]",
        "true ? {(secret) = 1} : {(secret) = []}"
      })
  void noErrorShowsASecret(String text) {
    assertThat(errors(text)).isNotEmpty().noneMatch(error -> error.contains("hunter2"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          keys(try({a = u_str, b = 1}, {}))          | ["a", "b"]
          keys(try(merge({a = u_str}, {b = 1}), {})) | ["a", "b"]
          length(try([for v in [u_str] : [v]], []))  | 1
          length(try(["a-${u_id}"], []))             | 1
          try({a = u_str}.b, "absent")               | "absent"
          can({a = u_any}.a)                         | true
          can(upper(u_id))                           | true
          can([u_str][1])                            | false
          """)
  void tryAndCanKeepWhatCannotFailLater(String text, String expected) {
    assertThat(value(text)).isEqualTo(value(expected));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[u_map.a]",
        "[u_list[0]]",
        "[u_any.a]",
        "[[1][u_num]]",
        "[tonumber(u_id)]",
        "[upper(u_str)]",
        "[\"a${u_str}\"]",
        "[u_num + 1]",
        "[u_bool ? 1 : {}.a]",
        "[u_bool ? [1, null] : [\"a\", u_str]]",
        "[{for v in [u_id, \"a\"] : v => v}]"
      })
  void tryAndCanWaitForWhatCouldStillFail(String text) {
    assertThat(value("try(" + text + ", [])").isKnown()).isFalse();
    assertThat(value("can(" + text + ")").isKnown()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          u_str == "" ? 0 : 1                        | u_str  | ''
          length(u_list) + 1                         | u_list | ''
          length(compact(sort(["a", u_id])))         | u_id   | compact
          length(concat(distinct(["a", u_id]), []))  | u_id   | distinct
          toset(compact([u_str, "a"]))               | u_str  | compact
          length(toset(["a", u_id]))                 | u_id   | toset
          {for v in ["a-${u_id}"] : v => v}          | u_id   | ''
          length([for v in [1] : v if u_bool])       | u_bool | ''
          """)
  void anUnknownNamesItsSourceAndTheFunctionThatLostItsLength(
      String text, String source, String lostIn) {
    assertThat(value(text).cause()).isEqualTo(new Value.Cause(source, lostIn));
  }

  @Test
  void independentErrorsComeTogetherAndFollowUpsDoNot() {
    assertThat(errors("[uper(\"a\"), {name = 1}.nmae + 1, [for v in [1, 2] : v.a]]"))
        .satisfiesExactly(
            error -> assertThat(error).contains("Did you mean \"upper\"?"),
            error -> assertThat(error).contains("Did you mean \"name\"?"),
            error -> assertThat(error).startsWith("Unsupported attribute"));
  }

  @Test
  void longChainsNeedNoDeepStack() {
    assertThat(value("0" + " + 1".repeat(20_000))).isEqualTo(Value.of(20_000));
    assertThat(value("false ? 0 : ".repeat(20_000) + "1")).isEqualTo(Value.of(1));
    assertThat(value("u_any" + ".a[u_num]".repeat(20_000)).isKnown()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1   | [v, v]     | A value can have 50000000 parts
          1   | {a = [v]}  | A value can be nested 400 levels deep
          "a" | "${v}${v}" | A string can have 67108864 characters
          3   | v * v      | limit of 10000 digits
          """)
  void aValueThatKeepsGrowingIsRefusedByName(String start, String step, String limit) {
    Expression grow = Examples.parse(step);

    assertThatThrownBy(
            () -> {
              Value grown = value(start);
              for (int i = 0; i < 300; i++) {
                grown = Evaluator.evaluate(grow, Examples.SCOPE.with(Map.of("v", grown)));
              }
            })
        .isInstanceOfSatisfying(
            DiagnosticException.class,
            refused -> assertThat(refused.diagnostics().get(0).detail()).contains(limit));
  }

  @Test
  void tryDoesNotHideALimit() {
    String vast =
        "[for wide in [format(\"%200000s\", 1)] : [for a in range(600) : \"${a}${wide}\"]]";

    assertThat(errors("try(" + vast + ", [])")).singleElement().asString().contains("3000000");
  }

  @Test
  void whatALoopThrowsAwayCountsAgainstNoLimit() {
    String loop =
        "[for wide in [format(\"%200000s\", 1)] : [for a in range(600) : \"${a}${wide}\" == wide]]";

    assertThat(value(loop).elements().get(0).elements()).hasSize(600);
  }

  @Test
  void aConditionInsideAConditionIsEvaluatedOnce() {
    String nested = "[for v in [1] : v if ".repeat(40) + "true" + "] != []".repeat(40);

    assertThat(value(nested)).isEqualTo(Value.of(true));
  }

  @Test
  void aRoughNumberGivesNoBound() {
    assertThat(value("pow(2, 0.5) > (u_bool ? pow(2, 0.5) : 1)").isKnown()).isFalse();
  }
}
