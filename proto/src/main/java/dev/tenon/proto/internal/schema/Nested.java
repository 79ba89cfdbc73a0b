package dev.tenon.proto.internal.schema;

import dev.tenon.value.Type;
import java.util.List;

/**
 * The objects inside a nested block or a nested attribute. That of an attribute has no blocks.
 *
 * @param maxItems 0 is no limit
 * @param keys the attributes that identify a member of a set; empty if it is not keyed
 */
public record Nested(Nesting nesting, Block block, int minItems, int maxItems, List<String> keys) {
  public Nested {
    keys = List.copyOf(keys);
  }

  public static Nested of(Nesting nesting, Block block) {
    return new Nested(nesting, block, 0, 0, List.of());
  }

  /** The type of a nested attribute's value. */
  public Type attributeType() {
    return switch (nesting) {
      case SINGLE, GROUP -> block.type();
      case LIST -> Type.list(block.type());
      case SET -> Type.set(block.type());
      case MAP -> Type.map(block.type());
    };
  }

  /** The type of a nested block's value. */
  public Type blockType() {
    return holdsMixedTypes() ? Type.DYNAMIC : attributeType();
  }

  /** Whether blocks may differ in type, so that a tuple or object stands for the list or map. */
  public boolean holdsMixedTypes() {
    return (nesting == Nesting.LIST || nesting == Nesting.MAP) && block.type().hasDynamic();
  }
}
