package dev.tenon.proto.internal.codec;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tenon.proto.internal.values.Numbers;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads one value from a stream of JSON tokens. */
final class JsonDecoder {
  private final JsonParser in;
  private final boolean dropsExtras;

  JsonDecoder(JsonParser in, boolean dropsExtras) {
    this.in = in;
    this.dropsExtras = dropsExtras;
  }

  Value read(Type type, int depth) throws IOException {
    JsonToken token = in.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      return Value.nullOf(type);
    }
    if (token == JsonToken.START_ARRAY && Shapes.isSequence(type)) {
      return readElements(type, Limits.deeper(depth));
    }
    if (token == JsonToken.START_OBJECT && Shapes.isKeyed(type)) {
      return readEntries(type, Limits.deeper(depth));
    }
    if (token == JsonToken.START_OBJECT && type.isDynamic()) {
      return readWrapped(depth);
    }
    if (token.isScalarValue() && type.isPrimitive()) {
      return readScalar(type);
    }
    throw Shapes.mismatch(
        type,
        token == JsonToken.START_ARRAY
            ? "an array"
            : token == JsonToken.START_OBJECT ? "an object" : "a single value");
  }

  /** Old states hold numbers and bools as strings, and the other way round. */
  private Value readScalar(Type type) throws IOException {
    String text = in.getText();
    if (type.equals(Type.STRING)) {
      return Value.of(text);
    }
    if (type.equals(Type.NUMBER)) {
      return Numbers.parse(text);
    }
    boolean isString = in.currentToken() == JsonToken.VALUE_STRING;
    if (text.equals("true") || (isString && text.equals("1"))) {
      return Value.of(true);
    }
    if (text.equals("false") || (isString && text.equals("0"))) {
      return Value.of(false);
    }
    throw new ValueException("a bool is required");
  }

  private Value readElements(Type type, int depth) throws IOException {
    List<Value> elements = new ArrayList<>();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      try {
        elements.add(read(Shapes.elementType(type, elements.size()), depth));
      } catch (ValueException problem) {
        throw Shapes.within(new Path.Index(elements.size()), problem);
      }
    }
    return Shapes.sequence(type, elements);
  }

  private Value readEntries(Type type, int depth) throws IOException {
    Map<String, Value> entries = new HashMap<>();
    while (in.nextToken() == JsonToken.FIELD_NAME) {
      String name = in.currentName();
      in.nextToken();
      if (dropsExtras
          && type instanceof Type.ObjectOf object
          && !object.attributes().containsKey(name)) {
        in.skipChildren();
        continue;
      }
      try {
        entries.put(name, read(Shapes.entryType(type, name), depth));
      } catch (ValueException problem) {
        throw Shapes.within(Shapes.step(type, name), problem);
      }
    }
    if (type instanceof Type.ObjectOf object && entries.size() < object.attributes().size()) {
      object
          .attributes()
          .forEach((name, absent) -> entries.putIfAbsent(name, Value.nullOf(absent)));
    }
    return Shapes.keyed(type, entries);
  }

  /** The value comes before its type as a rule, so it is set aside until the type is known. */
  private Value readWrapped(int depth) throws IOException {
    Type type = null;
    byte[] content = null;
    while (in.nextToken() == JsonToken.FIELD_NAME) {
      String name = in.currentName();
      in.nextToken();
      switch (name) {
        case "type" -> type = TypeJson.read(in);
        case "value" -> content = copyValue();
        default -> throw notWrapped();
      }
    }
    if (type == null || content == null) {
      throw notWrapped();
    }
    Type actual = type;
    int inner = actual.hasDynamic() ? Limits.deeper(depth) : depth;
    return Json.read(content, parser -> new JsonDecoder(parser, dropsExtras).read(actual, inner));
  }

  private byte[] copyValue() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = Json.FACTORY.createGenerator(bytes)) {
      int open = 0;
      do {
        JsonToken token = in.currentToken();
        open += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (token.isNumeric()) {
          out.writeNumber(in.getText());
        } else {
          out.copyCurrentEvent(in);
        }
      } while (open > 0 && in.nextToken() != null);
    }
    return bytes.toByteArray();
  }

  private static ValueException notWrapped() {
    return new ValueException(
        "a value of any type must be an object of just \"type\" and \"value\"");
  }

  Value readImplied(int depth) throws IOException {
    return switch (in.currentToken()) {
      case START_ARRAY -> readTuple(Limits.deeper(depth));
      case START_OBJECT -> readObject(Limits.deeper(depth));
      case VALUE_STRING -> Value.of(in.getText());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Numbers.parse(in.getText());
      case VALUE_TRUE, VALUE_FALSE -> Value.of(in.getBooleanValue());
      case VALUE_NULL -> Value.nullOf(Type.DYNAMIC);
      default -> throw new ValueException("a JSON value is required");
    };
  }

  private Value readTuple(int depth) throws IOException {
    List<Value> elements = new ArrayList<>();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      elements.add(readImplied(depth));
    }
    return Value.tuple(elements);
  }

  private Value readObject(int depth) throws IOException {
    Map<String, Value> attributes = new HashMap<>();
    while (in.nextToken() == JsonToken.FIELD_NAME) {
      String name = in.currentName();
      in.nextToken();
      attributes.put(name, readImplied(depth));
    }
    return Value.object(attributes);
  }
}
