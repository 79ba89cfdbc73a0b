package dev.tenon.proto.internal.lifecycle;

import static dev.tenon.proto.internal.lifecycle.Fixtures.ABSENT;
import static dev.tenon.proto.internal.lifecycle.Fixtures.THING;
import static dev.tenon.proto.internal.lifecycle.Fixtures.thing;
import static dev.tenon.proto.internal.lifecycle.Fixtures.with;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanValidityTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          as configured | "" | name:'a' | name:'a' | ""
          prior means the same | name:'A' | name:'a' | name:'A' | ""
          a third value | name:'A' | name:'a' | name:'b' | name
          prior though not configured | name:'A' | "" | name:'A' | name
          null though configured | "" | name:'a' | "" | name
          unknown though configured | "" | name:'a' | name:'?' | name
          known though unknown | "" | name:'?' | name:'a' | name
          computed is free | "" | "" | id:'?', size:3, inner:{id:'?'} | ""
          computed but configured | "" | size:1 | size:2 | size
          a default needs computed | "" | "" | tags:{} | tags
          write-only is null | "" | token:'t' | "" | ""
          write-only is planned | "" | token:'t' | token:'t' | token
          a block appears | "" | "" | one:{} | one
          a list grows | "" | list:[{}] | list:[{}, {}] | list
          a list element changes | "" | list:[{port:1}] | list:[{port:2, id:'?'}] | list[0].port
          a map's keys change | "" | map:{a:{}} | map:{b:{}} | map
          inside a nested attribute | "" | inner:{name:'a'} | inner:{name:'b', id:'?'} | inner.name
          set members go unchecked | "" | set:[{name:'a'}] | set:[{name:'b'}] | ""
          """)
  void judgesAPlan(String rule, String prior, String config, String planned, String fault) {
    assertThat(faults(thing(prior), thing(config), thing(planned))).as(rule).isEqualTo(fault);
  }

  @Test
  void aPlanIsNullExactlyWhenTheConfigurationIs() {
    assertThat(PlanValidity.check(THING, thing(""), ABSENT, ABSENT)).isEmpty();
    assertThat(PlanValidity.check(THING, ABSENT, thing(""), ABSENT)).hasSize(1);
    assertThat(PlanValidity.check(THING, thing(""), ABSENT, thing(""))).hasSize(1);
  }

  @Test
  void blocksAreNeverNullAndUnknownOnlyIfConfiguredSo() {
    Type type = Type.list(Fixtures.RULE.type());
    Value unknown = with(thing(""), "list", Value.unknown(type));
    assertThat(faults(ABSENT, thing(""), with(thing(""), "list", Value.nullOf(type))))
        .isEqualTo("list");
    assertThat(faults(ABSENT, thing(""), unknown)).isEqualTo("list");
    assertThat(faults(ABSENT, unknown, unknown)).isEmpty();
  }

  @Test
  void aMessageShowsValuesUnlessTheyAreSensitive() {
    List<Problem> problems =
        PlanValidity.check(
            THING,
            ABSENT,
            thing("name:'left', password:'swordfish'"),
            thing("name:'right', password:'hunter2'"));
    assertThat(problems.toString())
        .contains("left", "right", "password")
        .doesNotContain("swordfish", "hunter2");
  }

  private static String faults(Value prior, Value config, Value planned) {
    return PlanValidity.check(THING, prior, config, planned).stream()
        .map(problem -> problem.path().toString())
        .collect(joining(" "));
  }
}
