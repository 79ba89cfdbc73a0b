package dev.tenon.proto.internal.lifecycle;

import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Finds the prior members of a set that a configured member would leave unchanged. */
final class PriorMembers {
  private final Block block;
  private final List<Value> prior;
  private final boolean looksIntoSets;
  private final MemberIndex index;

  /** Unless it {@code looksIntoSets}, sets inside members must be equal, as stock cores demand. */
  PriorMembers(Block block, List<Value> prior, boolean looksIntoSets) {
    this.block = block;
    this.prior = prior;
    this.looksIntoSets = looksIntoSets;
    index = new MemberIndex(prior, this::withoutComputed);
  }

  /** The positions of those that differ only in computed attributes that it leaves null. */
  IntStream fitting(Value configured) {
    return index
        .agreeingWith(configured, (name, part) -> !isLeftToProvider(block, name, part))
        .stream()
        .mapToInt(Integer::intValue)
        .filter(position -> fits(block, prior.get(position), configured));
  }

  private Object withoutComputed(String name, Value part) {
    Nested nested = block.nested(name);
    if (nested == null) {
      return part;
    }
    BiFunction<Attribute, Value, Value> blank =
        (attribute, value) -> attribute.computed() ? Value.nullOf(attribute.type()) : value;
    return Members.map(
        nested, part, member -> Members.mapAttributes(nested.block(), member, blank));
  }

  private static boolean isLeftToProvider(Block block, String name, Value configured) {
    Attribute attribute = block.attributes().get(name);
    return attribute != null && attribute.computed() && configured.isNull();
  }

  private boolean fits(Block schema, Value old, Value configured) {
    if (!old.hasEntries() || !configured.hasEntries()) {
      return old.isNull() && configured.isNull();
    }
    for (Map.Entry<String, Value> entry : configured.entries().entrySet()) {
      String name = entry.getKey();
      Value written = entry.getValue();
      Value kept = Members.attribute(old, name, Type.DYNAMIC);
      if (Sameness.same(kept, written)) {
        continue;
      }
      Nested nested = schema.nested(name);
      if ((written.isSet() && !looksIntoSets)
          || !(isLeftToProvider(schema, name, written)
              || (nested != null && fits(nested, kept, written)))) {
        return false;
      }
    }
    return true;
  }

  private boolean fits(Nested nested, Value old, Value configured) {
    Block schema = nested.block();
    if (Members.isSingle(nested)) {
      return fits(schema, old, configured);
    }
    if (old.hasEntries() && configured.hasEntries()) {
      return old.entries().keySet().equals(configured.entries().keySet())
          && old.entries().keySet().stream()
              .allMatch(key -> fits(schema, old.get(key), configured.get(key)));
    }
    if (!old.hasElements()
        || !configured.hasElements()
        || old.elements().size() != configured.elements().size()) {
      return false;
    }
    if (nested.nesting() == Nesting.SET) {
      PriorMembers inner = new PriorMembers(schema, old.elements(), true);
      return configured.elements().stream().allMatch(m -> inner.fitting(m).findAny().isPresent());
    }
    return IntStream.range(0, old.elements().size())
        .allMatch(i -> fits(schema, old.elements().get(i), configured.elements().get(i)));
  }
}
