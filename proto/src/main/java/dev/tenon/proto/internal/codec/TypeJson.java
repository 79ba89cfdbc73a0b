package dev.tenon.proto.internal.codec;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Types as the protocol and the state file spell them, such as {@code ["list","string"]}. */
public final class TypeJson {
  private TypeJson() {}

  public static byte[] encode(Type type) {
    return Json.write(out -> write(type, out));
  }

  public static Type decode(byte[] json) {
    return Json.read(json, TypeJson::read);
  }

  public static void write(Type type, JsonGenerator out) throws IOException {
    if (type.isPrimitive() || type.isDynamic()) {
      out.writeString(type.friendlyName());
      return;
    }
    out.writeStartArray();
    if (type instanceof Type.CollectionOf collection) {
      out.writeString(
          type instanceof Type.ListOf ? "list" : type instanceof Type.SetOf ? "set" : "map");
      write(collection.element(), out);
    } else if (type instanceof Type.TupleOf tuple) {
      out.writeString("tuple");
      out.writeStartArray();
      for (Type element : tuple.elements()) {
        write(element, out);
      }
      out.writeEndArray();
    } else {
      writeObject((Type.ObjectOf) type, out);
    }
    out.writeEndArray();
  }

  private static void writeObject(Type.ObjectOf object, JsonGenerator out) throws IOException {
    out.writeString("object");
    out.writeStartObject();
    for (Map.Entry<String, Type> attribute : object.attributes().entrySet()) {
      out.writeFieldName(attribute.getKey());
      write(attribute.getValue(), out);
    }
    out.writeEndObject();
    if (!object.optional().isEmpty()) {
      out.writeStartArray();
      for (String name : new TreeSet<>(object.optional())) {
        out.writeString(name);
      }
      out.writeEndArray();
    }
  }

  /** Starts on the first token of the type and ends on its last. */
  public static Type read(JsonParser in) throws IOException {
    return read(in, 0);
  }

  private static Type read(JsonParser in, int depth) throws IOException {
    if (in.currentToken() == JsonToken.VALUE_STRING) {
      return switch (in.getText()) {
        case "string" -> Type.STRING;
        case "number" -> Type.NUMBER;
        case "bool" -> Type.BOOL;
        case "dynamic" -> Type.DYNAMIC;
        default -> throw invalid();
      };
    }
    expect(in.currentToken(), JsonToken.START_ARRAY);
    expect(in.nextToken(), JsonToken.VALUE_STRING);
    String kind = in.getText();
    in.nextToken();
    int inner = Limits.deeper(depth);
    if (kind.equals("object")) {
      return readObject(in, inner);
    }
    Type type =
        switch (kind) {
          case "list" -> Type.list(read(in, inner));
          case "set" -> Type.set(read(in, inner));
          case "map" -> Type.map(read(in, inner));
          case "tuple" -> readTuple(in, inner);
          default -> throw invalid();
        };
    expect(in.nextToken(), JsonToken.END_ARRAY);
    return type;
  }

  private static Type readTuple(JsonParser in, int depth) throws IOException {
    expect(in.currentToken(), JsonToken.START_ARRAY);
    List<Type> elements = new ArrayList<>();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      elements.add(read(in, depth));
    }
    return Type.tuple(elements);
  }

  private static Type readObject(JsonParser in, int depth) throws IOException {
    expect(in.currentToken(), JsonToken.START_OBJECT);
    Map<String, Type> attributes = new HashMap<>();
    while (in.nextToken() == JsonToken.FIELD_NAME) {
      String name = Value.of(in.currentName()).asString();
      in.nextToken();
      attributes.put(name, read(in, depth));
    }
    Set<String> optional = new HashSet<>();
    if (in.nextToken() == JsonToken.START_ARRAY) {
      while (in.nextToken() == JsonToken.VALUE_STRING) {
        optional.add(in.getText());
      }
      expect(in.currentToken(), JsonToken.END_ARRAY);
      in.nextToken();
    }
    expect(in.currentToken(), JsonToken.END_ARRAY);
    return Type.object(attributes, optional);
  }

  private static void expect(@Nullable JsonToken found, JsonToken wanted) {
    if (found != wanted) {
      throw invalid();
    }
  }

  private static ValueException invalid() {
    return new ValueException("this is not the description of a type");
  }
}
