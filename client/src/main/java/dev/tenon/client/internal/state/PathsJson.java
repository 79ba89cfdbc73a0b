package dev.tenon.client.internal.state;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tenon.value.Path;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lists of paths in the form of {@code sensitive_attributes}, with one more kind of step. */
final class PathsJson {
  private PathsJson() {}

  static void write(JsonGenerator json, String field, List<Path> paths) throws IOException {
    json.writeArrayFieldStart(field);
    for (Path path : paths) {
      json.writeStartArray();
      for (Path.Step step : path.steps()) {
        json.writeStartObject();
        writeStep(json, step);
        json.writeEndObject();
      }
      json.writeEndArray();
    }
    json.writeEndArray();
  }

  private static void writeStep(JsonGenerator json, Path.Step step) throws IOException {
    if (step instanceof Path.Attribute attribute) {
      json.writeStringField("type", "get_attr");
      json.writeStringField("value", attribute.name());
    } else if (step instanceof Path.Member) {
      json.writeStringField("type", "any_member");
    } else {
      json.writeStringField("type", "index");
      json.writeObjectFieldStart("value");
      if (step instanceof Path.Key key) {
        json.writeStringField("value", key.key());
        json.writeStringField("type", "string");
      } else {
        json.writeNumberField("value", ((Path.Index) step).index());
        json.writeStringField("type", "number");
      }
      json.writeEndObject();
    }
  }

  /** A path ends before an index that is neither text nor a number, so it covers more. */
  static List<Path> read(JsonCursor cursor) throws IOException {
    return cursor.list(
        () ->
            new Path(
                cursor.list(() -> readStep(cursor)).stream()
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow)
                    .toList()));
  }

  private static Optional<Path.Step> readStep(JsonCursor cursor) throws IOException {
    Object tree = JsonTree.read(cursor);
    if (tree instanceof Map<?, ?> step) {
      Object value = step.get("value");
      if ("any_member".equals(step.get("type"))) {
        return Optional.of(StoredAttributes.ANY_MEMBER);
      }
      if ("get_attr".equals(step.get("type")) && value instanceof String name) {
        return Optional.of(new Path.Attribute(name));
      }
      if ("index".equals(step.get("type")) && value instanceof Map<?, ?> typed) {
        if (typed.get("value") instanceof String key) {
          return Optional.of(new Path.Key(key));
        }
        return typed.get("value") instanceof JsonTree.Literal index
                && index.text().matches("[0-9]{1,9}")
            ? Optional.of(new Path.Index(Integer.parseInt(index.text())))
            : Optional.empty();
      }
    }
    throw cursor.wrong("a path has a step of an unknown kind");
  }
}
