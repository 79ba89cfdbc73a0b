package dev.tenon.client.internal.engine.eval;

import dev.tenon.client.internal.address.ConfigNode;
import dev.tenon.client.internal.hcl.ForwardingScope;
import dev.tenon.client.internal.hcl.Projection;
import dev.tenon.client.internal.hcl.Scope;
import dev.tenon.client.internal.hcl.Traversal;
import dev.tenon.value.Mark;

/**
 * For expressions whose values are printed. Whatever feeds an unstored argument is marked as that
 * argument is.
 */
record ShownScope(Scope outer, SecretNames names, ConfigNode where) implements ForwardingScope {
  @Override
  public Resolved resolve(Traversal traversal) {
    return marked(traversal, outer.resolve(traversal));
  }

  @Override
  public Resolved resolve(Traversal traversal, Projection projection) {
    return marked(traversal, outer.resolve(traversal, projection));
  }

  private Resolved marked(Traversal traversal, Resolved found) {
    return names.isSecret(traversal, where)
        ? new Resolved(found.value().mark(new Mark.Unstored(traversal.toString())), found.steps())
        : found;
  }
}
