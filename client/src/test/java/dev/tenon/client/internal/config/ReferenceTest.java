package dev.tenon.client.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.client.internal.hcl.syntax.Parser;
import dev.tenon.proto.internal.diagnostic.SourceFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReferenceTest {
  private static Reference parse(String text) {
    return Reference.parse(Parser.traversal(new SourceFile("test", text)));
  }

  @ParameterizedTest
  @CsvSource({
    "var.a.b, Variable, var.a",
    "local.a[0], Local, local.a",
    "a_b.c[0].id, ToResource, a_b.c",
    "data.a_b.c.id, ToResource, data.a_b.c",
    "ephemeral.a_b.c, ToResource, ephemeral.a_b.c",
    "resource.var.c.id, ToResource, resource.var.c",
    "module.a.out, ToModule, module.a",
    "each.value.name, Builtin, each.value",
    "tofu.applying, Builtin, tofu.applying",
    "self.id, Builtin, self"
  })
  void aReferenceTakesOnlyTheStepsOfItsName(String text, String kind, String name) {
    assertThat(parse(text).getClass().getSimpleName()).isEqualTo(kind);
    assertThat(parse(text).range().shownText()).isEqualTo(name);
  }

  @Test
  void anOutputFollowsTheKeyOfARepeatedModule() {
    assertThat(((Reference.ToModule) parse("module.a.b.c")).output(false)).isEqualTo("b");
    assertThat(((Reference.ToModule) parse("module.a.b.c")).output(true)).isEqualTo("c");
    assertThat(((Reference.ToModule) parse("module.a[0]")).output(true)).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "var, Write var.NAME",
    "data.a_b, Write data.TYPE.NAME",
    "web, text in quotes",
    "count.indx, Did you mean \"index\"?",
    "template.a, resource.template.a"
  })
  void aMalformedReferenceSaysWhatToWrite(String text, String advice) {
    assertThatThrownBy(() -> parse(text)).hasMessageContaining(advice);
  }
}
