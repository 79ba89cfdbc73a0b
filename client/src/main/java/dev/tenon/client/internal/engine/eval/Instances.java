package dev.tenon.client.internal.engine.eval;

import dev.tenon.client.internal.config.Repetition;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The instances of one block in one instance of its module.
 *
 * @param known false if it cannot be told yet; then there are none here, or one that is made up
 */
public record Instances(Repetition repetition, List<Each> all, boolean known) {
  /** The value of a reference to the whole block. */
  public Value gather(java.util.function.Function<Each, Value> valueOf) {
    if (!known && all.isEmpty()) {
      return Value.unknown(Type.DYNAMIC);
    }
    if (repetition instanceof Repetition.Count) {
      return Value.tuple(all.stream().map(valueOf).toList());
    }
    if (repetition instanceof Repetition.ForEach) {
      Map<String, Value> byKey = new HashMap<>();
      all.forEach(each -> byKey.put(each.keyValue().asString(), valueOf.apply(each)));
      return Value.object(byKey);
    }
    return all.isEmpty() ? Value.nullOf(Type.DYNAMIC) : valueOf.apply(all.get(0));
  }
}
