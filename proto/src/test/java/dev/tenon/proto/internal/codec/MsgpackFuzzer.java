package dev.tenon.proto.internal.codec;

import dev.tenon.proto.internal.lifecycle.Sameness;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * A Jazzer target. Whatever the bytes, decoding gives a {@code ValueException}, or a value that
 * survives being written and read again. The first byte chooses the type.
 */
public final class MsgpackFuzzer {
  static final List<Type> TYPES =
      List.of(
          Type.DYNAMIC,
          Type.STRING,
          Type.NUMBER,
          Type.set(Type.NUMBER),
          Type.list(Type.DYNAMIC),
          Type.set(Type.DYNAMIC),
          Type.map(Type.set(Type.DYNAMIC)),
          Type.set(Type.object(Map.of("a", Type.STRING, "b", Type.list(Type.NUMBER)))),
          Type.tuple(List.of(Type.BOOL, Type.map(Type.STRING), Type.DYNAMIC)));

  private MsgpackFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length == 0) {
      return;
    }
    Type type = TYPES.get(Math.floorMod(input[0], TYPES.size()));
    Value value;
    try {
      value = MsgpackCodec.decode(Arrays.copyOfRange(input, 1, input.length), type);
    } catch (ValueException refused) {
      return;
    }
    // Writing may shorten refinements, so the values are compared without them.
    Value again = MsgpackCodec.decode(MsgpackCodec.encode(value, type), type);
    if (!Sameness.same(Parts.unknownAsNull(value), Parts.unknownAsNull(again))) {
      throw new AssertionError(value + " came back as " + again);
    }
  }
}
