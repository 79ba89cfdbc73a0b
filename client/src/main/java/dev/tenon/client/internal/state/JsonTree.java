package dev.tenon.client.internal.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** JSON without a schema, as maps, lists, strings and literals that keep their spelling. */
final class JsonTree {
  /** A number, a bool or null. */
  record Literal(String text) {}

  static final Literal NULL = new Literal("null");

  private JsonTree() {}

  static Object parse(String json) {
    try (JsonCursor cursor = new JsonCursor(json.getBytes(UTF_8))) {
      return read(cursor);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Object read(JsonCursor cursor) throws IOException {
    if (cursor.is(JsonToken.START_OBJECT)) {
      Map<String, Object> fields = new LinkedHashMap<>();
      cursor.fields(name -> fields.put(name, read(cursor)));
      return fields;
    }
    if (cursor.is(JsonToken.START_ARRAY)) {
      return cursor.list(() -> read(cursor));
    }
    return cursor.is(JsonToken.VALUE_STRING) ? cursor.text() : new Literal(cursor.raw());
  }

  static String print(Object tree) {
    return new String(JsonOutput.bytes(json -> write(json, tree)), UTF_8);
  }

  private static void write(JsonGenerator json, Object tree) throws IOException {
    if (tree instanceof Map<?, ?> fields) {
      json.writeStartObject();
      for (Map.Entry<?, ?> field : fields.entrySet()) {
        json.writeFieldName(field.getKey().toString());
        write(json, field.getValue());
      }
      json.writeEndObject();
    } else if (tree instanceof List<?> elements) {
      json.writeStartArray();
      for (Object element : elements) {
        write(json, element);
      }
      json.writeEndArray();
    } else if (tree instanceof Literal literal) {
      json.writeRawValue(literal.text());
    } else {
      json.writeString((String) tree);
    }
  }

  /** Replaces each direct part. That of an array has the name "". */
  static Object map(Object tree, BiFunction<String, Object, Object> replace) {
    if (tree instanceof Map<?, ?> fields) {
      Map<String, Object> replaced = new LinkedHashMap<>();
      fields.forEach(
          (name, part) -> replaced.put(name.toString(), replace.apply(name.toString(), part)));
      return replaced;
    }
    return tree instanceof List<?> elements
        ? elements.stream().map(element -> replace.apply("", element)).toList()
        : tree;
  }

  static void forEachString(Object tree, Consumer<String> visitor) {
    if (tree instanceof Map<?, ?> fields) {
      fields.values().forEach(part -> forEachString(part, visitor));
    } else if (tree instanceof List<?> elements) {
      elements.forEach(part -> forEachString(part, visitor));
    } else if (tree instanceof String text) {
      visitor.accept(text);
    }
  }
}
