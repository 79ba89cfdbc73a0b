package dev.tenon.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.proto.internal.values.Marks;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ValueTest {
  private static final Value UNKNOWN = Value.unknown(Type.STRING);
  private static final Value SECRET = Value.of("swordfish").mark(Mark.SENSITIVE);

  private static Value strings(Value... members) {
    return Value.set(Type.STRING, List.of(members));
  }

  @Test
  void noAccessorTurnsNullOrUnknownIntoAZero() {
    assertThatThrownBy(Value.nullOf(Type.STRING)::asString).hasMessageContaining("null");
    assertThatThrownBy(UNKNOWN::asString).hasMessageContaining("unknown");
    assertThatThrownBy(Value.nullOf(Type.list(Type.BOOL))::elements)
        .isInstanceOf(ValueException.class);
    assertThatThrownBy(Value.of("true")::asBool).isInstanceOf(ValueException.class);
  }

  @Test
  void numbersAreEqualWhateverTheirScale() {
    assertThat(Value.of(new BigDecimal("1.500")))
        .isEqualTo(Value.of(1.5))
        .hasSameHashCodeAs(Value.of(1.5));
    assertThat(Value.of(new BigDecimal("1E+2")))
        .isEqualTo(Value.of(100))
        .hasSameHashCodeAs(Value.of(100));
    assertThat(Value.of(1)).isNotEqualTo(Value.of("1"));
    assertThatThrownBy(() -> Value.of(Double.NaN)).isInstanceOf(ValueException.class);
  }

  @Test
  void textAndKeysAreNormalised() {
    assertThat(Value.of("e\u0301").asString()).isEqualTo("é");
    assertThat(Value.object(Map.of("e\u0301", UNKNOWN)).entries()).containsOnlyKeys("é");
  }

  @Test
  void aSetDropsKnownDuplicatesAndKeepsUnknownOnes() {
    assertThat(strings(UNKNOWN, Value.of("b"), Value.of("a"), UNKNOWN, Value.of("b")).elements())
        .containsExactly(Value.of("a"), Value.of("b"), UNKNOWN, UNKNOWN);
  }

  @Test
  void setsAndKeysSortByCodePointAndNumbersBySize() {
    assertThat(Value.object(Map.of("😀", UNKNOWN, "\uff21", UNKNOWN)).entries().keySet())
        .containsExactly("\uff21", "😀");
    assertThat(Value.set(Type.NUMBER, List.of(Value.of(10), Value.of(9))).elements())
        .containsExactly(Value.of(9), Value.of(10));
  }

  @Test
  void aDuplicateInASetLeavesItsMark() {
    assertThat(strings(Value.of("swordfish"), SECRET).toString()).doesNotContain("swordfish");
  }

  @Test
  void unknownsAndMarksAreSeenAtAnyDepth() {
    Value outer = Value.object(Map.of("a", Value.tuple(List.of(UNKNOWN, SECRET))));
    assertThat(outer.isKnown()).isTrue();
    assertThat(outer.isWhollyKnown()).isFalse();
    assertThat(outer.marks()).isEmpty();
    assertThat(outer.containsMarks()).isTrue();
    assertThat(outer.toString()).doesNotContain("swordfish");
  }

  @Test
  void marksComeBackAfterATripWithoutThem() {
    Value marked = Value.object(Map.of("a", Value.tuple(List.of(Value.of(1), SECRET))));
    Value bare = Marks.strip(marked);
    assertThat(bare.containsMarks()).isFalse();
    assertThat(Marks.paths(Marks.restore(bare, Marks.paths(marked))))
        .containsOnlyKeys(Path.of("a").index(1));
  }

  @Test
  void aMarkedMemberThatCameBackChangedMarksItsSet() {
    Value restored = Marks.restore(strings(Value.of("SWORDFISH")), Marks.paths(strings(SECRET)));
    assertThat(restored.marks()).containsExactly(Mark.SENSITIVE);
  }

  @Test
  void aValueDoesNotFollowTheCollectionItWasMadeFrom() {
    List<Value> source = new ArrayList<>(List.of(UNKNOWN));
    Value list = Value.list(Type.STRING, source);
    source.clear();
    assertThat(list.elements()).hasSize(1).isUnmodifiable();
  }

  @Test
  void aPathNeverShowsAMemberOfASet() {
    assertThat(Path.of("a").index(0).key("k").member(SECRET).attribute("b"))
        .hasToString("a[0][\"k\"][*].b");
  }
}
