package dev.tenon.client.internal.hcl;

import com.google.common.collect.Maps;
import dev.tenon.value.Mark;
import dev.tenon.value.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that a loop binds, in front of those around it. */
record InnerScope(Scope outer, Map<String, Value> variables) implements ForwardingScope {
  @Override
  public Resolved resolve(Traversal traversal) {
    Value value = variables.get(traversal.root());
    return value == null ? outer.resolve(traversal) : new Resolved(value, 0);
  }

  @Override
  public Resolved resolve(Traversal traversal, Projection projection) {
    return variables.containsKey(traversal.root())
        ? resolve(traversal)
        : outer.resolve(traversal, projection);
  }

  @Override
  public @Nullable Scope withSecretsMarked() {
    Scope marked = outer.withSecretsMarked();
    return marked == null
        ? null
        : marked.with(Maps.transformValues(variables, value -> value.mark(Mark.SENSITIVE)));
  }
}
