package dev.tenon.proto.internal.lifecycle;

import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes up for providers on the legacy type system, which cannot tell null from empty. */
public final class LegacyValues {
  private LegacyValues() {}

  /**
   * Gives blocks the form that configuration gives them: a null collection becomes empty, and an
   * unknown one holds a single block of unknown attributes. Harmless for any other provider.
   */
  public static Value normalize(Block block, Value object) {
    if (!object.hasEntries() || block.blocks().isEmpty()) {
      return object;
    }
    Map<String, Value> entries = new HashMap<>(object.entries());
    block
        .blocks()
        .forEach(
            (name, nested) ->
                entries.computeIfPresent(name, (key, part) -> normalize(nested, part)));
    return Parts.withEntries(object, entries);
  }

  private static Value normalize(Nested nested, Value value) {
    Block block = nested.block();
    if (nested.nesting() == Nesting.MAP || block.type().hasDynamic()) {
      return value;
    }
    if (value.isPresent()) {
      return Members.map(nested, value, member -> normalize(block, member));
    }
    List<Value> members = value.isNull() ? List.of() : List.of(unknownBlock(block));
    Value normal =
        switch (nested.nesting()) {
          case LIST -> Value.list(block.type(), members);
          case SET -> Value.set(block.type(), members);
          case GROUP -> value.isNull() ? block.emptyValue() : members.get(0);
          case SINGLE, MAP -> value.isNull() ? value : members.get(0);
        };
    return normal.withMarks(value.marks());
  }

  private static Value unknownBlock(Block block) {
    Map<String, Value> entries = new HashMap<>();
    block.type().attributes().forEach((name, type) -> entries.put(name, Value.unknown(type)));
    return normalize(block, Value.object(entries));
  }

  /**
   * The optional and computed attributes that the configuration sets to a zero, while the plan
   * keeps a value that is not one, or leaves it to be computed.
   *
   * @param config the configuration after {@code ignore_changes}
   */
  public static List<Path> droppedZeros(Block block, Value config, Value planned) {
    List<Path> found = new ArrayList<>();
    findDropped(block, config, planned, Path.ROOT, found);
    return found;
  }

  /** Whether this is {@code ""}, {@code 0}, {@code false} or an empty collection. */
  public static boolean isZero(Value value) {
    if (value.hasElements() || value.hasEntries()) {
      return value.hasElements() ? value.elements().isEmpty() : value.entries().isEmpty();
    }
    return value.equals(Value.of("")) || value.equals(Value.of(false)) || value.equals(Value.of(0));
  }

  private static void findDropped(
      Block block, Value config, Value planned, Path path, List<Path> found) {
    if (!config.hasEntries() || !planned.hasEntries()) {
      return;
    }
    config
        .entries()
        .forEach(
            (name, written) -> {
              if (!written.isPresent()) {
                return;
              }
              Value kept = Members.attribute(planned, name, Type.DYNAMIC);
              Attribute attribute = block.attributes().get(name);
              Nested nested = block.nested(name);
              if (attribute != null && attribute.computed() && isZero(written)) {
                if (!kept.isNull() && !isZero(kept)) {
                  found.add(path.attribute(name));
                }
              } else if (nested != null && !written.equals(kept)) {
                findDropped(nested, written, kept, path.attribute(name), found);
              }
            });
  }

  private static void findDropped(
      Nested nested, Value config, Value planned, Path path, List<Path> found) {
    Block block = nested.block();
    if (Members.isSingle(nested)) {
      findDropped(block, config, planned, path, found);
    } else if (nested.nesting() == Nesting.SET) {
      for (SetPairing.Pair pair :
          SetPairing.pairConfigured(nested, Members.of(planned), Members.of(config))) {
        Value kept = pair.before();
        Value written = pair.after();
        if (kept != null && written != null) {
          findDropped(block, written, kept, path.member(written), found);
        }
      }
    } else {
      Parts.forEach(
          config,
          (step, written) -> {
            Value kept = Parts.at(planned, step);
            if (kept != null) {
              findDropped(block, written, kept, path.then(step), found);
            }
          });
    }
  }
}
