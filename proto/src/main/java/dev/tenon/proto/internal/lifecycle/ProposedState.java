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
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Merges a configuration with the prior state into what a core proposes to a provider. */
public final class ProposedState {
  private ProposedState() {}

  /** The proposal is null if the configuration is; {@code prior} is null on create. */
  public static Value of(Block block, Value prior, Value config) {
    if (!config.isPresent() || prior.isNull()) {
      return config;
    }
    Map<String, Value> merged = new HashMap<>();
    config
        .entries()
        .forEach(
            (name, written) -> {
              Attribute attribute = block.attributes().get(name);
              Nested nested = block.nested(name);
              if (attribute != null && attribute.computed() && written.isNull()) {
                Value old = Members.attribute(prior, name, attribute.type());
                boolean removed =
                    nested != null && attribute.optional() && wasConfigured(nested, old);
                merged.put(name, removed ? written : old);
              } else if (nested != null) {
                merged.put(
                    name, merge(nested, Members.attribute(prior, name, Type.DYNAMIC), written));
              } else {
                merged.put(name, written);
              }
            });
    return Parts.withEntries(config, merged);
  }

  private static Value merge(Nested nested, Value prior, Value config) {
    Block block = nested.block();
    if (!config.isPresent() || !prior.isPresent()) {
      return config;
    }
    if (Members.isSingle(nested)) {
      return of(block, prior, config);
    }
    if (nested.nesting() != Nesting.SET) {
      return Parts.map(
          config,
          (step, written) -> {
            Value old = Parts.at(prior, step);
            return old == null ? written : of(block, old, written);
          });
    }
    PriorMembers candidates = new PriorMembers(block, prior.elements(), false);
    BitSet used = new BitSet();
    return Parts.map(
        config,
        (step, written) -> {
          int found = candidates.fitting(written).filter(i -> !used.get(i)).findFirst().orElse(-1);
          if (found < 0) {
            return written;
          }
          used.set(found);
          return of(block, prior.elements().get(found), written);
        });
  }

  /** Whether it holds something that only a user can have set. */
  private static boolean wasConfigured(Nested nested, Value prior) {
    List<Value> members = new ArrayList<>();
    Members.forEach(nested, prior, Path.ROOT, (path, member) -> members.add(member));
    for (Value member : members) {
      for (Map.Entry<String, Attribute> entry : nested.block().attributes().entrySet()) {
        Value part = Members.attribute(member, entry.getKey(), Type.DYNAMIC);
        Nested inner = entry.getValue().nested();
        if (!part.isNull()
            && (!entry.getValue().computed() || (inner != null && wasConfigured(inner, part)))) {
          return true;
        }
      }
    }
    return false;
  }
}
