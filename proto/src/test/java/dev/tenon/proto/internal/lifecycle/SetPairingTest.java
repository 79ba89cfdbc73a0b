package dev.tenon.proto.internal.lifecycle;

import static dev.tenon.proto.internal.lifecycle.Fixtures.RULE;
import static dev.tenon.proto.internal.lifecycle.Fixtures.THING;
import static dev.tenon.proto.internal.lifecycle.Fixtures.rule;
import static dev.tenon.proto.internal.lifecycle.Fixtures.thing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.proto.internal.lifecycle.SetPairing.Pair;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SetPairingTest {
  private static final Value WEB = rule("name:'web', port:80, zone:'a'");
  private static final Value MAIL = rule("name:'mail', port:25, zone:'b'");

  @Test
  void keyedMembersPairByKeyAndOnlySo() {
    Value moved = rule("name:'web', port:25, zone:'b'");
    Value renamed = rule("name:'www', port:80, zone:'a'");
    assertThat(SetPairing.pair(List.of("name"), List.of(WEB, MAIL), List.of(renamed, moved)))
        .containsExactly(new Pair(WEB, moved), new Pair(MAIL, null), new Pair(null, renamed));
  }

  @Test
  void anUnknownKeyPairsWithNothing() {
    Value unsure = rule("name:'?', port:80, zone:'a'");
    assertThat(SetPairing.pair(List.of("name"), List.of(WEB), List.of(unsure)))
        .containsExactly(new Pair(WEB, null), new Pair(null, unsure));
  }

  @Test
  void otherMembersPairWithTheMostAlike() {
    Value web = rule("name:'web', port:443, zone:'a'");
    Value mail = rule("name:'mail', port:587, zone:'b'");
    assertThat(SetPairing.pair(List.of(), List.of(WEB, MAIL), List.of(mail, web)))
        .containsExactly(new Pair(WEB, web), new Pair(MAIL, mail));
  }

  @Test
  void membersWithNothingInCommonStayApart() {
    assertThat(SetPairing.pair(List.of(), List.of(WEB), List.of(MAIL)))
        .containsExactly(new Pair(WEB, null), new Pair(null, MAIL));
  }

  @Test
  void aMemberThatSetsLessMakesWayForOneThatSetsMore() {
    Value inA = rule("port:1, zone:'a', id:'1'");
    Value inB = rule("port:1, zone:'b', id:'2'");
    Value anywhere = rule("port:1");
    Value onlyA = rule("port:1, zone:'a'");
    assertThat(SetPairing.pairUnchanged(RULE, List.of(inA, inB), List.of(anywhere, onlyA)))
        .containsExactly(new Pair(inA, onlyA), new Pair(inB, anywhere));
  }

  @Test
  void twoMembersWithOneKeyAreAProblemThatShowsTheKey() {
    assertThat(
            SetPairing.duplicateKeys(
                THING, thing("keyed:[{name:'a', port:1}, {name:'a', port:2}]")))
        .singleElement()
        .asString()
        .contains("keyed", "name = \"a\"");
    assertThat(
            SetPairing.duplicateKeys(
                THING, thing("keyed:[{name:'?', port:1}, {name:'?', port:2}]")))
        .isEmpty();
  }

  @Test
  void everyMemberIsListedOnceAndAnUnchangedOnePairsWithItself() {
    Random random = new Random(4);
    for (int i = 0; i < 300; i++) {
      List<Value> before = members(random);
      List<Value> after = members(random);
      List<Pair> pairs = SetPairing.pair(i % 2 == 0 ? List.of() : List.of("name"), before, after);
      assertThat(pairs.stream().map(Pair::before).filter(Objects::nonNull).toList())
          .isEqualTo(before);
      assertThat(pairs.stream().map(Pair::after).filter(Objects::nonNull))
          .containsExactlyInAnyOrderElementsOf(after);
      before.stream()
          .filter(after::contains)
          .forEach(same -> assertThat(pairs).contains(new Pair(same, same)));
    }
  }

  private static List<Value> members(Random random) {
    return Stream.generate(
            () -> rule("name:'n" + random.nextInt(4) + "', port:" + random.nextInt(3)))
        .limit(random.nextInt(7))
        .distinct()
        .toList();
  }
}
