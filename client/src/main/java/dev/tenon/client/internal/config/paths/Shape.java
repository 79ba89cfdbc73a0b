package dev.tenon.client.internal.config.paths;

import dev.tenon.client.internal.config.PathPattern;
import dev.tenon.client.internal.hcl.convert.Conversions;
import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a schema says of one place in a value.
 *
 * @param block if the place is one object of a schema
 * @param nested if the place is a list, set or map of such objects
 */
record Shape(Type type, @Nullable Block block, @Nullable Nested nested) {
  static Shape of(Block block) {
    return new Shape(block.type(), block, null);
  }

  private static Shape of(Type type) {
    return new Shape(type, null, null);
  }

  /** The attributes that identify a member, if this is a keyed set. */
  List<String> keys() {
    return nested == null ? List.of() : nested.keys();
  }

  /** The shape of an attribute, or else of an element; dynamic where the schema does not say. */
  Shape inside(@Nullable String name) {
    if (nested != null) {
      return of(nested.block());
    }
    Nested inner = block == null || name == null ? null : block.nested(name);
    if (inner != null) {
      return Members.isSingle(inner)
          ? of(inner.block())
          : new Shape(inner.attributeType(), null, inner);
    }
    if (type instanceof Type.ObjectOf object && name != null) {
      return of(object.attributes().getOrDefault(name, Type.DYNAMIC));
    }
    return of(type instanceof Type.CollectionOf collection ? collection.element() : Type.DYNAMIC);
  }

  /** Whether a step picks this member of a set. One whose key is unknown is not picked. */
  boolean picks(PathPattern.Step step, Value member) {
    if (step instanceof PathPattern.Every) {
      return true;
    }
    if (keys().size() != 1 || !member.hasEntries() || !member.get(keys().get(0)).isPresent()) {
      return false;
    }
    String wanted =
        step instanceof PathPattern.Index index ? String.valueOf(index.index()) : nameOf(step);
    Value key = member.get(keys().get(0));
    return key.type().isPrimitive()
        && Conversions.convert(key.unmarked(), Type.STRING).asString().equals(wanted);
  }

  /** The name or key of a step; null for an index or {@code [*]}. */
  static @Nullable String nameOf(PathPattern.Step step) {
    if (step instanceof PathPattern.Attribute attribute) {
      return attribute.name();
    }
    return step instanceof PathPattern.Key key ? key.key() : null;
  }
}
