package dev.tenon.proto.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.value.Refinements;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePacker;
import org.msgpack.core.MessageUnpacker;

/** Unknown values, which are msgpack extensions. Dropping a refinement is always safe. */
final class RefinementCodec {
  private static final byte PLAIN = 0;
  private static final byte REFINED = 12;
  private static final int MAX_BYTES = 1024;
  private static final int MAX_PREFIX_BYTES = 256;

  private static final int IS_NULL = 1;
  private static final int PREFIX = 2;
  private static final int LOWER = 3;
  private static final int UPPER = 4;
  private static final int MIN_LENGTH = 5;
  private static final int MAX_LENGTH = 6;

  private RefinementCodec() {}

  static void write(Refinements known, Type type, MessagePacker out) throws IOException {
    if (!known.equals(Refinements.NONE)) {
      try (MessageBufferPacker entries = MsgpackCodec.PACKING.newBufferPacker()) {
        int count = writeEntries(known, type, entries);
        byte[] bytes = entries.toByteArray();
        if (count > 0 && bytes.length < MAX_BYTES) {
          out.packExtensionTypeHeader(REFINED, bytes.length + 1)
              .packMapHeader(count)
              .writePayload(bytes);
          return;
        }
      }
    }
    out.packExtensionTypeHeader(PLAIN, 1).writePayload(new byte[1]);
  }

  private static int writeEntries(Refinements known, Type type, MessagePacker out)
      throws IOException {
    int count = 0;
    if (known.notNull()) {
      out.packInt(IS_NULL).packBoolean(false);
      count++;
    }
    if (type.equals(Type.STRING) && !known.prefix().isEmpty()) {
      MsgpackCodec.writeText(shortened(known.prefix()), out.packInt(PREFIX));
      count++;
    }
    if (type.equals(Type.NUMBER)) {
      count += writeBound(LOWER, known.lower(), out) + writeBound(UPPER, known.upper(), out);
    }
    if (type instanceof Type.CollectionOf && known.minLength() > 0) {
      out.packInt(MIN_LENGTH).packInt(known.minLength());
      count++;
    }
    if (type instanceof Type.CollectionOf && known.maxLength() < Integer.MAX_VALUE) {
      out.packInt(MAX_LENGTH).packInt(known.maxLength());
      count++;
    }
    return count;
  }

  private static String shortened(String prefix) {
    byte[] bytes = prefix.getBytes(UTF_8);
    if (bytes.length <= MAX_PREFIX_BYTES) {
      return prefix;
    }
    int end = MAX_PREFIX_BYTES;
    while ((bytes[end] & 0xc0) == 0x80) {
      end--;
    }
    return new String(bytes, 0, end, UTF_8);
  }

  private static int writeBound(int key, Refinements.@Nullable Bound bound, MessagePacker out)
      throws IOException {
    if (bound == null) {
      return 0;
    }
    MsgpackCodec.writeNumber(Value.of(bound.number()), out.packInt(key).packArrayHeader(2));
    out.packBoolean(bound.inclusive());
    return 1;
  }

  static Value read(byte extension, byte[] payload, Type type) throws IOException {
    if (payload.length <= 1) {
      return Value.unknown(type);
    }
    if (extension != REFINED) {
      throw new ValueException("msgpack extension " + extension + " is not part of the protocol");
    }
    if (payload.length > MAX_BYTES) {
      throw new ValueException("refinements are past the limit of " + MAX_BYTES + " bytes");
    }
    if (type.isDynamic()) {
      return Value.unknown(type);
    }
    try (MessageUnpacker in = MessagePack.newDefaultUnpacker(payload)) {
      MsgpackDecoder parts = new MsgpackDecoder(in, payload.length);
      Refinements known = Refinements.NONE;
      for (int left = in.unpackMapHeader(); left > 0; left--) {
        int key = in.unpackInt();
        if (key != IS_NULL) {
          known = readEntry(key, known, type, in, parts);
        } else if (in.unpackBoolean()) {
          return Value.nullOf(type);
        } else {
          known = known.withNotNull(true);
        }
      }
      if (known.minLength() > known.maxLength()) {
        throw new ValueException("the bounds on the length contradict each other");
      }
      return Value.unknown(type, known);
    }
  }

  private static Refinements readEntry(
      int key, Refinements known, Type type, MessageUnpacker in, MsgpackDecoder parts)
      throws IOException {
    boolean suits =
        switch (key) {
          case PREFIX -> type.equals(Type.STRING);
          case LOWER, UPPER -> type.equals(Type.NUMBER);
          case MIN_LENGTH, MAX_LENGTH -> type instanceof Type.CollectionOf;
          default -> true;
        };
    if (!suits) {
      throw new ValueException(
          "refinement " + key + " does not suit the type " + type.friendlyName());
    }
    return switch (key) {
      case PREFIX -> known.withPrefix(parts.readText());
      case LOWER -> known.withRange(readBound(in, parts), known.upper());
      case UPPER -> known.withRange(known.lower(), readBound(in, parts));
      case MIN_LENGTH -> known.withLength(readLength(in), known.maxLength());
      case MAX_LENGTH -> known.withLength(known.minLength(), readLength(in));
      default -> {
        // A later version of the protocol may know more kinds.
        in.skipValue();
        yield known;
      }
    };
  }

  private static int readLength(MessageUnpacker in) throws IOException {
    return (int) Math.max(0, Math.min(in.unpackLong(), Integer.MAX_VALUE));
  }

  private static Refinements.@Nullable Bound readBound(MessageUnpacker in, MsgpackDecoder parts)
      throws IOException {
    if (in.unpackArrayHeader() != 2) {
      throw new ValueException("a bound must be a pair of a number and a bool");
    }
    Value number = parts.readNumber();
    boolean inclusive = in.unpackBoolean();
    return number.isInfinite() ? null : new Refinements.Bound(number.asNumber(), inclusive);
  }
}
