package dev.tenon.proto.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.proto.internal.values.Numbers;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePacker;

/**
 * Values as the protocol's msgpack. Marks are dropped, so marked parts are written in full. Every
 * failure is a {@link ValueException} with a path.
 */
public final class MsgpackCodec {
  // Most values are small, and the default buffer of 8 KiB would be most of a call's garbage.
  static final MessagePack.PackerConfig PACKING =
      new MessagePack.PackerConfig().withBufferSize(512);

  private static final BigDecimal MIN_LONG = BigDecimal.valueOf(Long.MIN_VALUE);
  private static final BigDecimal MAX_LONG = BigDecimal.valueOf(Long.MAX_VALUE);

  private MsgpackCodec() {}

  /** Where {@code type} is dynamic, the value is wrapped together with its own type. */
  public static byte[] encode(Value value, Type type) {
    try (MessageBufferPacker out = PACKING.newBufferPacker()) {
      write(value, type, out, 0);
      return out.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Value decode(byte[] bytes, Type type) {
    return MsgpackDecoder.decode(bytes, type);
  }

  private static void write(Value value, Type type, MessagePacker out, int depth)
      throws IOException {
    if (type.isDynamic() && !value.type().isDynamic()) {
      byte[] actual = TypeJson.encode(value.type());
      out.packArrayHeader(2).packBinaryHeader(actual.length).writePayload(actual);
      write(value, value.type(), out, depth);
    } else if (value.isNull()) {
      out.packNil();
    } else if (!value.isKnown()) {
      RefinementCodec.write(value.refinements(), type, out);
    } else {
      Shapes.check(value, type);
      if (value.hasElements()) {
        writeElements(value.elements(), type, out, Limits.deeper(depth));
      } else if (value.hasEntries()) {
        writeEntries(value.entries(), type, out, Limits.deeper(depth));
      } else if (type.equals(Type.STRING)) {
        writeText(value.asString(), out);
      } else if (type.equals(Type.BOOL)) {
        out.packBoolean(value.asBool());
      } else {
        writeNumber(value, out);
      }
    }
  }

  private static void writeElements(List<Value> elements, Type type, MessagePacker out, int depth)
      throws IOException {
    out.packArrayHeader(elements.size());
    for (int i = 0; i < elements.size(); i++) {
      try {
        write(elements.get(i), Shapes.elementType(type, i), out, depth);
      } catch (ValueException problem) {
        throw Shapes.within(new Path.Index(i), problem);
      }
    }
  }

  private static void writeEntries(
      Map<String, Value> entries, Type type, MessagePacker out, int depth) throws IOException {
    out.packMapHeader(entries.size());
    for (Map.Entry<String, Value> entry : entries.entrySet()) {
      writeText(entry.getKey(), out);
      try {
        write(entry.getValue(), Shapes.entryType(type, entry.getKey()), out, depth);
      } catch (ValueException problem) {
        throw Shapes.within(Shapes.step(type, entry.getKey()), problem);
      }
    }
  }

  static void writeText(String text, MessagePacker out) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    out.packRawStringHeader(bytes.length).writePayload(bytes);
  }

  static void writeNumber(Value value, MessagePacker out) throws IOException {
    if (value.isInfinite()) {
      out.packDouble(value.asDouble());
      return;
    }
    BigDecimal number = value.asNumber();
    boolean whole = number.scale() <= 0 || number.stripTrailingZeros().scale() <= 0;
    if (whole && number.compareTo(MIN_LONG) >= 0 && number.compareTo(MAX_LONG) <= 0) {
      out.packLong(number.longValue());
    } else if (!whole && isShortDouble(number)) {
      out.packDouble(number.doubleValue());
    } else {
      writeText(Numbers.format(value), out);
    }
  }

  /**
   * Exact in binary, and read back as these very digits, since a double means its shortest form.
   */
  private static boolean isShortDouble(BigDecimal number) {
    double nearest = number.doubleValue();
    return Double.isFinite(nearest)
        && new BigDecimal(nearest).compareTo(number) == 0
        && Value.of(nearest).asNumber().compareTo(number) == 0;
  }
}
