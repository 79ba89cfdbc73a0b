package dev.tenon.proto.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.proto.internal.values.Numbers;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.msgpack.core.ExtensionTypeHeader;
import org.msgpack.core.MessageFormat;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePackException;
import org.msgpack.core.MessageUnpacker;
import org.msgpack.value.ValueType;

/** Reads one msgpack value. It never trusts a length before it has seen that many bytes. */
final class MsgpackDecoder {
  private final MessageUnpacker in;
  private final int size;

  MsgpackDecoder(MessageUnpacker in, int size) {
    this.in = in;
    this.size = size;
  }

  static Value decode(byte[] bytes, Type type) {
    try (MessageUnpacker in = MessagePack.newDefaultUnpacker(bytes)) {
      Value value = new MsgpackDecoder(in, bytes.length).read(type, 0);
      if (in.hasNext()) {
        throw new ValueException("there is more after the end of the msgpack value");
      }
      return value;
    } catch (IOException | MessagePackException damaged) {
      throw damaged();
    }
  }

  private Value read(Type type, int depth) throws IOException {
    ValueType found = in.getNextFormat().getValueType();
    if (found == ValueType.NIL) {
      in.unpackNil();
      return Value.nullOf(type);
    }
    if (found == ValueType.EXTENSION) {
      ExtensionTypeHeader header = in.unpackExtensionTypeHeader();
      return RefinementCodec.read(header.getType(), payload(header.getLength()), type);
    }
    if (found == ValueType.ARRAY && type.isDynamic()) {
      return readWrapped(depth);
    }
    if (found == ValueType.ARRAY && Shapes.isSequence(type)) {
      return readElements(type, Limits.deeper(depth));
    }
    if (found == ValueType.MAP && Shapes.isKeyed(type)) {
      return readEntries(type, Limits.deeper(depth));
    }
    if (found.isRawType() && type.equals(Type.STRING)) {
      return Value.of(readText());
    }
    if (found == ValueType.BOOLEAN && type.equals(Type.BOOL)) {
      return Value.of(in.unpackBoolean());
    }
    if ((found.isNumberType() || found.isRawType()) && type.equals(Type.NUMBER)) {
      return readNumber();
    }
    throw Shapes.mismatch(type, "a msgpack " + found.name().toLowerCase(Locale.ROOT));
  }

  private Value readWrapped(int depth) throws IOException {
    if (in.unpackArrayHeader() != 2) {
      throw new ValueException("a value of any type must be a pair of its type and itself");
    }
    Type actual = TypeJson.decode(payload(in.unpackBinaryHeader()));
    return read(actual, actual.isDynamic() ? Limits.deeper(depth) : depth);
  }

  private Value readElements(Type type, int depth) throws IOException {
    int count = in.unpackArrayHeader();
    List<Value> elements = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      try {
        elements.add(read(Shapes.elementType(type, i), depth));
      } catch (ValueException problem) {
        throw Shapes.within(new Path.Index(i), problem);
      }
    }
    return Shapes.sequence(type, elements);
  }

  private Value readEntries(Type type, int depth) throws IOException {
    int count = in.unpackMapHeader();
    Map<String, Value> entries = new HashMap<>();
    for (int i = 0; i < count; i++) {
      String name = readText();
      try {
        entries.put(name, read(Shapes.entryType(type, name), depth));
      } catch (ValueException problem) {
        throw Shapes.within(Shapes.step(type, name), problem);
      }
    }
    if (type instanceof Type.ObjectOf object && entries.size() < object.attributes().size()) {
      String missing =
          object.attributes().keySet().stream()
              .filter(name -> !entries.containsKey(name))
              .findFirst()
              .orElseThrow();
      throw new ValueException(Path.of(missing), "this attribute is missing");
    }
    return Shapes.keyed(type, entries);
  }

  Value readNumber() throws IOException {
    MessageFormat format = in.getNextFormat();
    if (format == MessageFormat.UINT64) {
      return Value.of(new BigDecimal(in.unpackBigInteger()));
    }
    return switch (format.getValueType()) {
      case INTEGER -> Value.of(in.unpackLong());
      case FLOAT -> Value.of(in.unpackDouble());
      default -> Numbers.parse(readText());
    };
  }

  String readText() throws IOException {
    return new String(payload(in.unpackRawStringHeader()), UTF_8);
  }

  private byte[] payload(int length) throws IOException {
    if (length > size - in.getTotalReadBytes()) {
      throw damaged();
    }
    return in.readPayload(length);
  }

  private static ValueException damaged() {
    return new ValueException("the msgpack is damaged or cut short");
  }
}
