package dev.tenon.client.internal.hcl.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.client.internal.config.Configurations;
import dev.tenon.client.internal.hcl.Argument;
import dev.tenon.client.internal.hcl.Body;
import dev.tenon.client.internal.hcl.BodyBlock;
import dev.tenon.client.internal.hcl.BodySchema;
import dev.tenon.client.internal.hcl.Content;
import dev.tenon.client.internal.hcl.Evaluator;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.client.internal.hcl.NativeBody;
import dev.tenon.client.internal.hcl.Scope;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParserTest {
  private final Diagnostics diagnostics = new Diagnostics();

  private Body parse(String name, String text) {
    return Parser.file(Parser.source(name, text.getBytes(UTF_8)), diagnostics);
  }

  private List<String> errors() {
    return diagnostics.list().stream()
        .map(found -> found.range().line() + ":" + found.range().column() + " " + found.summary())
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a = 'b'            | 1:5 Invalid character
          a = “b”            | 1:5 Invalid character
          a = 1;             | 1:6 Invalid character
          a = "b⏎c = 1       | 1:5 Invalid multi-line string
          a = "\\d"          | 1:6 Invalid escape sequence
          a = "${b:-c:d}"    | 1:9 Extra characters after interpolation expression
          a = "%{ if b }"    | 1:6 Unexpected end of template
          a = <<E⏎b⏎         | 1:5 Unterminated template string
          a = [1⏎2]          | 2:1 Missing item separator
          a = 1 +⏎           | 1:8 Invalid expression
          a = 1, b = 2       | 1:6 Missing newline after argument
          a = 1⏎a = 2        | 2:1 Attribute redefined
          "a" = 1            | 1:1 Argument or block definition required
          a "b" = {}         | 1:7 Invalid block definition
          a "${b}" {}        | 1:3 Invalid string literal
          a { b = 1⏎}        | 1:10 Invalid single-argument block definition
          a {⏎b {⏎}⏎         | 1:3 Unclosed configuration block
          /* a               | 1:1 Unterminated comment
          a = 1e99999999     | 1:5 Invalid number literal
          名前 = 1.2.3       | 1:6 Invalid number literal
          """)
  void aMistakeGivesOneErrorAtItsPlace(String text, String error) {
    parse("main.tf", text.replace("⏎", "\n"));

    assertThat(errors()).containsExactly(error);
  }

  @Test
  void everyBrokenLineIsReportedAndTheRestIsKept() {
    Body body = parse("main.tf", "a = [1 2]\nb {\n  c = f(,)\n  d = 1\n}\ne = ?\nf = 1\n");

    assertThat(errors()).extracting(error -> error.charAt(0)).containsExactly('1', '3', '6');
    assertThat(((NativeBody) body).arguments()).extracting(Argument::name).contains("f");
  }

  @Test
  void aByteOrderMarkCarriageReturnsAndTabsChangeNothing() {
    Body body = parse("main.tf", "\ufeffa\t=\t[\r\n\t1, # one\r\n]");

    Expression written = body.justAttributes(diagnostics).get("a").expression();

    assertThat(errors()).isEmpty();
    assertThat(Evaluator.constant(written).elements()).containsExactly(Value.of(1));
  }

  @Test
  void textInAnotherEncodingIsRefusedAtItsLine() {
    byte[] latin = "a = 1\nb = \"é\"\n".getBytes(StandardCharsets.ISO_8859_1);

    List<Diagnostic> errors = Configurations.errors(() -> Parser.source("main.tf", latin));

    assertThat(errors).hasSize(1);
    assertThat(errors.get(0).detail()).contains("UTF-8");
    assertThat(errors.get(0).range()).hasToString("main.tf:2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "[", "{a=", "f(", "-", "!", "\"${", "a[", "a?", "a[*]["})
  void deepNestingIsRefusedByName(String opener) {
    parse("main.tf", "a = " + opener.repeat(100_000));

    assertThat(errors()).singleElement().asString().endsWith("Nesting is too deep");
  }

  @Test
  void deepBlocksDirectivesAndJsonAreRefusedByName() {
    parse("a.tf", "a {\n".repeat(100_000));
    parse("b.tf", "a = \"" + "%{if a}".repeat(100_000) + "\"");
    parse("c.tf.json", "[".repeat(100_000));

    assertThat(errors()).hasSize(3).allMatch(error -> error.endsWith("Nesting is too deep"));
  }

  @Test
  void anErrorInAJsonStringPointsPastItsEscapes() {
    Body body = parse("main.tf.json", "{\"a\": \"\\u00e9\\n${nothing}\"}");
    Expression written = body.justAttributes(diagnostics).get("a").expression();

    List<Diagnostic> errors =
        Configurations.errors(() -> Evaluator.evaluate(written, Scope.of(Map.of(), Map.of())));

    assertThat(errors).extracting(error -> error.range().shownText()).containsExactly("nothing");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{\"a\": 1,}", "{a: 1}", "{} {}", "{\"a\": 01}", "// a\n{}"})
  void onlyStrictJsonIsRead(String text) {
    parse("main.tf.json", text);

    assertThat(errors()).singleElement().asString().endsWith("Invalid JSON");
  }

  @Test
  void jsonBlocksMayComeAsObjectsOrArraysAtEveryLevel() {
    Body body =
        parse("main.tf.json", "{\"//\": 1, \"b\": [{\"x\": {}}, {\"y\": [{}, {}], \"x\": {}}]}");

    Content content = body.content(BodySchema.EMPTY.block("b", "name"), diagnostics);

    assertThat(errors()).isEmpty();
    assertThat(content.blocks()).flatMap(BodyBlock::labels).containsExactly("x", "y", "y", "x");
  }
}
