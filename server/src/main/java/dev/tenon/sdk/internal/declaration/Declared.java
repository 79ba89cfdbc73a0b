package dev.tenon.sdk.internal.declaration;

import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.sdk.internal.binding.Shape;
import dev.tenon.sdk.internal.constraint.Constraints;
import java.util.function.Function;

/**
 * A record that users configure, and the author's code that handles it.
 *
 * @param name as users write it, with the provider's prefix
 * @param factory makes the handler from what the provider's parts share
 */
public record Declared<H>(
    String name, Shape shape, Constraints constraints, Function<Object, H> factory) {

  public Schema schema() {
    return new Schema(0, shape.block());
  }
}
