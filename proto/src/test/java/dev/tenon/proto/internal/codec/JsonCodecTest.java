package dev.tenon.proto.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.proto.internal.lifecycle.Sameness;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonCodecTest {
  private static final Type NAMED = Type.object(Map.of("name", Type.STRING));

  private static String json(Value value, Type type) {
    return new String(JsonCodec.encode(value, type), UTF_8);
  }

  private static Value decode(String json, Type type) {
    return JsonCodec.decode(json.getBytes(UTF_8), type);
  }

  @Test
  void aDynamicValueHasItsTypeBesideItInEitherOrder() {
    Value list = Value.list(Type.NUMBER, List.of(Value.of(1)));
    assertThat(json(list, Type.DYNAMIC))
        .isEqualTo("{\"value\":[1],\"type\":[\"list\",\"number\"]}");
    assertThat(decode("{\"type\":[\"list\",\"number\"],\"value\":[1]}", Type.DYNAMIC))
        .isEqualTo(list);
  }

  @Test
  void numbersKeepEveryDigit() {
    String digits = "12345678901234567890123.000000000000000000001";
    assertThat(json(decode(digits, Type.NUMBER), Type.NUMBER)).isEqualTo(digits);
  }

  @Test
  void anUnknownCannotBeWritten() {
    assertThatThrownBy(() -> json(Value.unknown(Type.STRING), Type.STRING))
        .isInstanceOf(ValueException.class);
  }

  @Test
  void aMissingAttributeIsNullAndAnExtraOneIsDroppedOnlyOnRequest() {
    assertThat(decode("{}", NAMED).get("name").isNull()).isTrue();
    String extra = "{\"name\":\"a\",\"old\":[1]}";
    assertThatThrownBy(() -> decode(extra, NAMED)).isInstanceOf(ValueException.class);
    assertThat(JsonCodec.decodeDroppingExtras(extra.getBytes(UTF_8), NAMED))
        .isEqualTo(Value.object(Map.of("name", Value.of("a"))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{", "[]", "{\"name\":[]}", "{} {}"})
  void badJsonIsRefused(String json) {
    assertThatThrownBy(() -> decode(json, NAMED)).isInstanceOf(ValueException.class);
  }

  @Test
  void hugeNumbersAndDeepNestingAreRefused() {
    assertThatThrownBy(() -> decode("1e999999999", Type.NUMBER)).isInstanceOf(ValueException.class);
    assertThatThrownBy(() -> JsonCodec.decodeImplied("[".repeat(100_000).getBytes(UTF_8)))
        .isInstanceOf(ValueException.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"dynamic\"",
        "[\"set\",[\"map\",\"bool\"]]",
        "[\"tuple\",[\"string\",\"number\"]]",
        "[\"object\",{\"a\":\"string\",\"b\":\"bool\"},[\"b\"]]"
      })
  void typesHaveTheFormOfTheProtocol(String json) {
    assertThat(TypeJson.encode(TypeJson.decode(json.getBytes(UTF_8))))
        .asString(UTF_8)
        .isEqualTo(json);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"\"text\"", "[\"list\"]", "[\"list\",\"bool\",1]", "[\"object\",[]]", "7"})
  void badTypesAreRefused(String json) {
    assertThatThrownBy(() -> TypeJson.decode(json.getBytes(UTF_8)))
        .isInstanceOf(ValueException.class);
  }

  @Test
  void everyKnownValueSurvivesTheTripAsItsOwnTypeAndAsDynamic() {
    RandomValues values = new RandomValues(new Random(3), false);
    for (int i = 0; i < 2000; i++) {
      Type type = values.type(3);
      Value value = values.value(type);
      assertThat(decode(json(value, type), type)).isEqualTo(value);
      assertThat(Sameness.same(decode(json(value, Type.DYNAMIC), Type.DYNAMIC), value)).isTrue();
    }
  }
}
