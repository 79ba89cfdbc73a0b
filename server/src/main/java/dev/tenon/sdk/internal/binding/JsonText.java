package dev.tenon.sdk.internal.binding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.proto.internal.codec.Json;
import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.value.Value;

/** Values as compact JSON, with no types in it. */
public final class JsonText {
  private JsonText() {}

  public static String of(Value value) {
    return new String(Json.write(out -> JsonCodec.write(value, out)), UTF_8);
  }
}
