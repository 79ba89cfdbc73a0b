package dev.tenon.proto.internal.lifecycle;

import static dev.tenon.proto.internal.lifecycle.Fixtures.ABSENT;
import static dev.tenon.proto.internal.lifecycle.Fixtures.THING;
import static dev.tenon.proto.internal.lifecycle.Fixtures.thing;
import static dev.tenon.proto.internal.lifecycle.Fixtures.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.value.Type;
import dev.tenon.value.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProposedStateTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          configured wins | name:'a', size:1 | name:'b', size:2 | name:'b', size:2
          unknown wins | name:'a' | name:'?' | name:'?'
          computed is kept | id:'i', size:1 | "" | id:'i', size:1
          zero is a value | size:1 | size:0 | size:0
          not computed is dropped | name:'a', tags:{k:'v'} | "" | ""
          a nested attribute that a user set is dropped | inner:{name:'a', id:'i'} | "" | ""
          one that the provider set is kept | inner:{id:'i'} | "" | inner:{id:'i'}
          a nested attribute merges | inner:{name:'a', id:'i'} | inner:{name:'b'} | inner:{name:'b', id:'i'}
          a removed block is gone | one:{id:'i'}, list:[{id:'j'}] | "" | ""
          lists pair by index | list:[{name:'a', id:'1'}] | list:[{name:'z'}, {name:'a'}] | list:[{name:'z', id:'1'}, {name:'a'}]
          maps pair by key | map:{a:{id:'1'}, b:{id:'2'}} | map:{b:{}, c:{}} | map:{b:{id:'2'}, c:{}}
          sets pair by what is configured | set:[{name:'a', id:'1'}, {name:'b', id:'2'}] | set:[{name:'b'}] | set:[{name:'b', id:'2'}]
          a changed member stays as configured | set:[{name:'a', port:1, id:'1'}] | set:[{name:'a', port:2}] | set:[{name:'a', port:2}]
          a prior member pairs once | set:[{zone:'z', id:'1'}] | set:[{zone:'z'}, {}] | set:[{zone:'z', id:'1'}, {}]
          """)
  void mergesTheConfigurationWithThePriorState(
      String rule, String prior, String config, String proposed) {
    assertThat(ProposedState.of(THING, thing(prior), thing(config)))
        .as(rule)
        .isEqualTo(thing(proposed));
  }

  @Test
  void onCreateComputedAttributesAreNullAndOnDestroyAllIs() {
    assertThat(ProposedState.of(THING, ABSENT, thing("name:'a'"))).isEqualTo(thing("name:'a'"));
    assertThat(ProposedState.of(THING, thing("id:'i'"), ABSENT).isNull()).isTrue();
  }

  @Test
  void anUnknownCollectionOfBlocksStaysUnknown() {
    Value config = with(thing(""), "list", Value.unknown(Type.list(Fixtures.RULE.type())));
    assertThat(ProposedState.of(THING, thing("list:[{id:'1'}]"), config)).isEqualTo(config);
  }
}
