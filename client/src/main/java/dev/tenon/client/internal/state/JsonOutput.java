package dev.tenon.client.internal.state;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.tenon.proto.internal.codec.GoEscapes;
import dev.tenon.proto.internal.codec.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;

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
}
