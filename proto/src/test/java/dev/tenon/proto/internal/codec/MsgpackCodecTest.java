package dev.tenon.proto.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.proto.internal.values.Numbers;
import dev.tenon.value.Mark;
import dev.tenon.value.Refinements;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MsgpackCodecTest {
  private static String hex(Value value, Type type) {
    return HexFormat.of().formatHex(MsgpackCodec.encode(value, type));
  }

  private static Value decode(String hex, Type type) {
    return MsgpackCodec.decode(HexFormat.of().parseHex(hex), type);
  }

  @ParameterizedTest
  @CsvSource({
    "7, 07",
    "-1, ff",
    "2.0, 02",
    "9223372036854775807, cf7fffffffffffffff",
    "0.5, cb3fe0000000000000",
    "0.1, a3302e31",
    "9223372036854775808, b339323233333732303336383534373735383038"
  })
  void aNumberTakesTheFormThatKeepsItExact(String number, String hex) {
    assertThat(hex(Numbers.parse(number), Type.NUMBER)).isEqualTo(hex);
    assertThat(decode(hex, Type.NUMBER)).isEqualTo(Numbers.parse(number));
  }

  @ParameterizedTest
  @CsvSource({
    "d0fe, -2",
    "cd0100, 256",
    "ca3fc00000, 1.5",
    "cfffffffffffffffff, 18446744073709551615"
  })
  void everyWidthOfNumberIsRead(String hex, String number) {
    assertThat(decode(hex, Type.NUMBER)).isEqualTo(Numbers.parse(number));
  }

  @Test
  void infinityIsAFloat() {
    assertThat(hex(Value.of(Double.POSITIVE_INFINITY), Type.NUMBER))
        .isEqualTo("cb7ff0000000000000");
  }

  @Test
  void nullUnknownAndEmptyDiffer() {
    Type type = Type.list(Type.STRING);
    assertThat(hex(Value.nullOf(type), type)).isEqualTo("c0");
    assertThat(hex(Value.unknown(type), type)).isEqualTo("d40000");
    assertThat(hex(Value.list(Type.STRING, List.of()), type)).isEqualTo("90");
  }

  @Test
  void keysAreSortedAndMarksAreDropped() {
    Value object =
        Value.object(Map.of("b", Value.of(true).mark(Mark.SENSITIVE), "a", Value.of("x")));
    assertThat(hex(object, object.type())).isEqualTo("82a161a178a162c3");
  }

  @Test
  void aDynamicValueCarriesItsTypeUnlessItHasNone() {
    assertThat(hex(Value.of(true), Type.DYNAMIC)).isEqualTo("92c40622626f6f6c22c3");
    assertThat(hex(Value.nullOf(Type.DYNAMIC), Type.DYNAMIC)).isEqualTo("c0");
    assertThat(decode("92c40622626f6f6c22c0", Type.DYNAMIC).type()).isEqualTo(Type.BOOL);
  }

  @Test
  void refinementsAreAMapInExtension12() {
    Value unknown = Value.unknown(Type.STRING, Refinements.NOT_NULL.withPrefix("ab"));
    assertThat(hex(unknown, Type.STRING)).isEqualTo("c7070c8201c202a26162");
    assertThat(decode("c7070c8201c202a26162", Type.STRING)).isEqualTo(unknown);
  }

  @Test
  void aLongPrefixIsCutBetweenCharacters() {
    Value unknown = Value.unknown(Type.STRING, Refinements.NONE.withPrefix("€".repeat(200)));
    assertThat(decode(hex(unknown, Type.STRING), Type.STRING).refinements().prefix())
        .isEqualTo("€".repeat(85));
  }

  @ParameterizedTest
  @CsvSource({
    "'', damaged",
    "a561, damaged",
    "db7fffffff, damaged",
    "c1, damaged",
    "a161c0, more after",
    "c3, string is required",
    "d5050000, extension 5",
    "c7030c810501, does not suit"
  })
  void badBytesAreRefused(String hex, String reason) {
    assertThatThrownBy(() -> decode(hex, Type.STRING))
        .isInstanceOf(ValueException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void aMismatchHasItsPath() {
    Type type = Type.object(Map.of("a", Type.list(Type.BOOL)));
    Map.of("81a16192c301", "a[1]", "80", "a", "81a162c0", "b")
        .forEach(
            (hex, path) ->
                assertThatThrownBy(() -> decode(hex, type))
                    .isInstanceOfSatisfying(
                        ValueException.class, e -> assertThat(e.path()).hasToString(path)));
  }

  @Test
  void nestingPastTheLimitIsRefused() {
    String dynamicInDynamic = "92c4092264796e616d696322";
    assertThatThrownBy(() -> decode(dynamicInDynamic.repeat(100_000), Type.DYNAMIC))
        .hasMessageContaining("limit");
  }

  @Test
  void everyValueSurvivesTheTripAsItsOwnTypeAndAsDynamic() {
    RandomValues values = new RandomValues(new Random(1), true);
    for (int i = 0; i < 2000; i++) {
      Type type = values.type(3);
      Value value = values.value(type);
      assertThat(decode(hex(value, type), type)).isEqualTo(value);
      assertThat(decode(hex(value, Type.DYNAMIC), Type.DYNAMIC)).isEqualTo(value);
    }
  }

  @Test
  void damagedValuesAreRefusedOrReadConsistently() {
    Random random = new Random(2);
    RandomValues values = new RandomValues(random, true);
    for (int i = 0; i < 10_000; i++) {
      byte[] valid = MsgpackCodec.encode(values.value(values.type(3)), Type.DYNAMIC);
      byte[] input = new byte[valid.length + 1];
      System.arraycopy(valid, 0, input, 1, valid.length);
      input[random.nextInt(input.length)] = (byte) random.nextInt();
      assertThatCode(() -> MsgpackFuzzer.fuzzerTestOneInput(input))
          .as(() -> HexFormat.of().formatHex(input))
          .doesNotThrowAnyException();
    }
  }
}
