package dev.tenon.client.internal.state;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.tenon.proto.internal.codec.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes JSON as OpenTofu does, so that taking turns with it changes no byte of a value. */
final class JsonOutput {
  private static final CharacterEscapes ESCAPES = new GoEscapes();

  private JsonOutput() {}

  static byte[] bytes(Json.Writer writer) {
    return Json.write(
        json -> {
          json.setCharacterEscapes(ESCAPES);
          json.disable(
              com.fasterxml.jackson.core.json.JsonWriteFeature.WRITE_HEX_UPPER_CASE
                  .mappedFeature());
          json.enable(
              com.fasterxml.jackson.core.json.JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8
                  .mappedFeature());
          writer.write(json);
        });
  }

  /** Leaves the field out if it is empty. */
  static void optional(JsonGenerator json, String name, String text) throws IOException {
    if (!text.isEmpty()) {
      json.writeStringField(name, text);
    }
  }

  static void optional(JsonGenerator json, String name, List<?> texts) throws IOException {
    if (!texts.isEmpty()) {
      json.writeArrayFieldStart(name);
      for (Object text : texts) {
        json.writeString(text.toString());
      }
      json.writeEndArray();
    }
  }

  static void raw(JsonGenerator json, String name, String value) throws IOException {
    json.writeFieldName(name);
    json.writeRawValue(new SerializedString(value));
  }

  static void endObject(JsonGenerator json, Map<String, String> unknownFields) throws IOException {
    for (Map.Entry<String, String> field : unknownFields.entrySet()) {
      raw(json, field.getKey(), field.getValue());
    }
    json.writeEndObject();
  }

  /** Go also escapes what is special in HTML and what ends a line in JavaScript. */
  private static final class GoEscapes extends CharacterEscapes {
    private static final long serialVersionUID = 1L;

    private final int[] ascii = standardAsciiEscapesForJSON();

    GoEscapes() {
      ascii['<'] = ESCAPE_STANDARD;
      ascii['>'] = ESCAPE_STANDARD;
      ascii['&'] = ESCAPE_STANDARD;
    }

    @Override
    public int[] getEscapeCodesForAscii() {
      return ascii;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int character) {
      return character == 0x2028 || character == 0x2029
          ? new SerializedString("\\u" + Integer.toHexString(character))
          : null;
    }
  }
}
