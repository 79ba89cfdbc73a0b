package dev.tenon.client.internal.config;

import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.value.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code replace_triggered_by}: a managed resource of the same module.
 *
 * @param steps what follows the resource's name; a first step in brackets is the instance's key
 */
public record ReplaceTrigger(Resource resource, List<Step> steps, SourceRange range) {

  /** An attribute's name, or else a key that refers to nothing but count.index or each.key. */
  public record Step(String name, @Nullable Expression key) {}

  /** The key of the instance; null if the resource has none or every instance is meant. */
  public @Nullable Expression key() {
    return steps.isEmpty() ? null : steps.get(0).key();
  }

  /** The part of the instance that is watched; the root path if any change triggers. */
  public Path path(Function<Expression, InstanceKey> evaluate) {
    Path path = Path.ROOT;
    for (Step step : steps.subList(key() == null ? 0 : 1, steps.size())) {
      InstanceKey key = step.key() == null ? InstanceKey.NONE : evaluate.apply(step.key());
      if (key instanceof InstanceKey.Index index) {
        path = path.index(index.index());
      } else if (key instanceof InstanceKey.Name name) {
        path = path.key(name.name());
      } else {
        path = path.attribute(step.name());
      }
    }
    return path;
  }
}
