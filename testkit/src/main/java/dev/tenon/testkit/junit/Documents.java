package dev.tenon.testkit.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the JSON that cores print, and turns a test's Java objects into values. */
final class Documents {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private Documents() {}

  static Value parse(String json) {
    return JsonCodec.decodeImplied(json.getBytes(UTF_8));
  }

  static String json(@Nullable Object object) {
    try {
      return MAPPER.writeValueAsString(object);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(
          "Give strings, numbers, booleans, collections or maps.", e);
    }
  }

  static Value valueOf(@Nullable Object object) {
    return object instanceof Value value ? value : parse(json(object));
  }

  /** Cores leave out what is empty, so a missing member is null. */
  static Value member(Value object, String name) {
    Value absent = Value.nullOf(Type.DYNAMIC);
    return object.hasEntries() ? object.entries().getOrDefault(name, absent) : absent;
  }

  /** A planned value, with the unknowns that {@code after_unknown} marks. */
  static Value withUnknowns(Value known, Value unknown) {
    if (unknown.equals(Value.of(true))) {
      return Value.unknown(Type.DYNAMIC);
    }
    if (known.hasEntries() && unknown.hasEntries()) {
      Map<String, Value> entries = new HashMap<>(known.entries());
      unknown
          .entries()
          .forEach((key, part) -> entries.put(key, withUnknowns(member(known, key), part)));
      return Value.object(entries);
    }
    if (known.hasElements() && unknown.hasElements()) {
      return Value.tuple(
          IntStream.range(0, known.elements().size())
              .mapToObj(i -> withUnknowns(known.elements().get(i), unknown.elements().get(i)))
              .toList());
    }
    return known;
  }
}
