package dev.tenon.client.internal.engine.graph;

import dev.tenon.client.internal.config.ModuleConfig;
import dev.tenon.client.internal.config.Repetition;
import dev.tenon.client.internal.hcl.Expression;
import org.jspecify.annotations.Nullable;

/**
 * Where an expression stands, which decides what it may refer to.
 *
 * @param check the {@code check} block around it, or ""
 */
record Place(ModuleConfig module, Repetition repetition, boolean hasSelf, String check) {
  static Place in(ModuleConfig module) {
    return new Place(module, new Repetition.Single(), false, "");
  }

  Place repeated(Repetition by) {
    return new Place(module, by, hasSelf, check);
  }

  Place repeatedFor(@Nullable Expression forEach) {
    return forEach == null ? this : repeated(new Repetition.ForEach(forEach));
  }

  Place withSelf() {
    return new Place(module, repetition, true, check);
  }

  Place inCheck(String name) {
    return new Place(module, repetition, hasSelf, name);
  }
}
