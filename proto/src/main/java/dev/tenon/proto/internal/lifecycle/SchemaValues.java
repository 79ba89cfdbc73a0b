package dev.tenon.proto.internal.lifecycle;

import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.value.Mark;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Rewrites an object as the flags of its schema's attributes demand. */
public final class SchemaValues {
  private SchemaValues() {}

  /** Marks what the schema calls sensitive, null or not. Marks stay inside the members of sets. */
  public static Value markSensitive(Block block, Value object) {
    return rewrite(block, object, Attribute.Flag.SENSITIVE, value -> value.mark(Mark.SENSITIVE));
  }

  /** Nulls the write-only attributes, which also lose their marks. */
  public static Value nullWriteOnly(Block block, Value object) {
    return rewrite(block, object, Attribute.Flag.WRITE_ONLY, value -> Value.nullOf(value.type()));
  }

  /** The paths of the write-only attributes, null or not, in the objects that exist. */
  public static List<Path> writeOnlyPaths(Block block, Value object) {
    List<Path> found = new ArrayList<>();
    if (object.isPresent() && block.anyAttribute(Attribute.Flag.WRITE_ONLY)) {
      collectWriteOnly(block, object, Path.ROOT, found);
    }
    return found;
  }

  /** The planned value of a data source that is put off to apply: what it computes is unknown. */
  public static Value deferredRead(Block block, Value config) {
    return Members.mapAttributes(
        block,
        config,
        (attribute, value) ->
            attribute.computed() && value.isNull()
                ? Value.unknown(attribute.type()).withMarks(value.marks())
                : value);
  }

  private static Value rewrite(
      Block block, Value object, Attribute.Flag flag, UnaryOperator<Value> change) {
    if (!block.anyAttribute(flag)) {
      return object;
    }
    return Members.mapAttributes(
        block,
        object,
        (attribute, value) -> attribute.flags().contains(flag) ? change.apply(value) : value);
  }

  private static void collectWriteOnly(Block block, Value object, Path path, List<Path> found) {
    object
        .entries()
        .forEach(
            (name, part) -> {
              Attribute attribute = block.attributes().get(name);
              Nested nested = block.nested(name);
              if (attribute != null && attribute.writeOnly()) {
                found.add(path.attribute(name));
              } else if (nested != null) {
                Members.forEach(
                    nested,
                    part,
                    path.attribute(name),
                    (at, member) -> collectWriteOnly(nested.block(), member, at, found));
              }
            });
  }
}
