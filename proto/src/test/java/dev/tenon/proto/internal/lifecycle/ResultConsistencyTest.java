package dev.tenon.proto.internal.lifecycle;

import static dev.tenon.proto.internal.lifecycle.Fixtures.ABSENT;
import static dev.tenon.proto.internal.lifecycle.Fixtures.THING;
import static dev.tenon.proto.internal.lifecycle.Fixtures.thing;
import static dev.tenon.proto.internal.lifecycle.Fixtures.with;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.value.Path;
import dev.tenon.value.Refinements;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultConsistencyTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          an unknown becomes anything | id:'?', name:'?' | id:'i' | ""
          an unknown stays so in a second plan | id:'?' | id:'?' | ""
          a known value changes | name:'a' | name:'b' | name
          a known value becomes unknown | name:'a' | name:'?' | name
          null becomes empty | "" | tags:{} | tags
          a key appears | tags:{a:'1'} | tags:{a:'1', b:'2'} | tags["b"]
          a key vanishes | tags:{a:'?'} | tags:{} | tags["a"]
          a list shrinks | list:[{}, {}] | list:[{}] | list
          a list is reordered | list:[{port:1}, {port:2}] | list:[{port:2}, {port:1}] | list[0].port list[1].port
          set members are filled in | set:[{name:'a', id:'?'}, {name:'b', id:'?'}] | set:[{name:'b', id:'1'}, {name:'a', id:'2'}] | ""
          unknown members turn out equal | set:[{name:'?'}, {name:'?'}] | set:[{name:'a'}] | ""
          a set grows | set:[{name:'?'}] | set:[{name:'a'}, {name:'b'}] | set
          a member is lost | set:[{name:'a'}, {name:'?'}] | set:[{name:'b'}] | set
          a member was not foreseen | set:[{port:1, id:'?'}, {port:1, name:'?'}] | set:[{port:1}, {port:2}] | set
          """)
  void judgesAResult(String rule, String planned, String actual, String fault) {
    assertThat(faults(thing(planned), thing(actual))).as(rule).isEqualTo(fault);
  }

  @Test
  void anUnknownKeepsItsRefinements() {
    Value prefixed =
        with(thing(""), "id", Value.unknown(Type.STRING, Refinements.NOT_NULL.withPrefix("i-")));
    assertThat(faults(prefixed, thing("id:'i-1'"))).isEmpty();
    assertThat(faults(prefixed, thing("id:'j-1'"))).isEqualTo("id");
    assertThat(faults(prefixed, thing(""))).isEqualTo("id");

    Refinements positive =
        Refinements.NONE.withRange(new Refinements.Bound(BigDecimal.ZERO, false), null);
    Value bounded = with(thing(""), "size", Value.unknown(Type.NUMBER, positive));
    assertThat(faults(bounded, thing("size:1"))).isEmpty();
    assertThat(faults(bounded, thing("size:0"))).isEqualTo("size");
  }

  @Test
  void theResultIsNullAfterADeleteAndOnlyThen() {
    assertThat(ResultConsistency.check(THING, ABSENT, ABSENT)).isEmpty();
    assertThat(ResultConsistency.check(THING, ABSENT, thing(""))).hasSize(1);
    assertThat(ResultConsistency.check(THING, thing(""), ABSENT)).hasSize(1);
  }

  @Test
  void findsEveryUnknownThatIsLeft() {
    assertThat(ResultConsistency.unknownPaths(thing("id:'?', list:[{}, {id:'?'}]")))
        .map(Path::toString)
        .containsExactly("id", "list[1].id");
  }

  @Test
  void aMessageShowsNoSensitiveValue() {
    assertThat(
            ResultConsistency.check(
                    THING, thing("password:'swordfish'"), thing("password:'hunter2'"))
                .toString())
        .contains("password")
        .doesNotContain("swordfish", "hunter2");
  }

  private static String faults(Value planned, Value actual) {
    return ResultConsistency.check(THING, planned, actual).stream()
        .map(problem -> problem.path().toString())
        .collect(joining(" "));
  }
}
