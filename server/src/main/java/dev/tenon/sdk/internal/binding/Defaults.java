package dev.tenon.sdk.internal.binding;

import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.sdk.Default;
import dev.tenon.sdk.Json;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.nio.charset.StandardCharsets;

/** Reads the text of a {@link Default}. */
public final class Defaults {
  private Defaults() {}

  /** Throws ValueException or IllegalArgumentException if the text is not of the codec's type. */
  public static Value written(Codec codec, Default declared) {
    if (codec.type().equals(Type.STRING)) {
      return Value.of(declared.value());
    }
    return codec.type().isDynamic()
        ? Json.parse(declared.value()).value()
        : JsonCodec.decode(declared.value().getBytes(StandardCharsets.UTF_8), codec.type());
  }
}
