package dev.tenon.client.internal.hcl;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A scope that changes how references are looked up, and leaves the rest to another. */
public interface ForwardingScope extends Scope {
  Scope outer();

  @Override
  default @Nullable Function function(String name) {
    return outer().function(name);
  }

  @Override
  default Collection<String> functionNames() {
    return outer().functionNames();
  }

  @Override
  default void admit(Expression argument) {
    outer().admit(argument);
  }

  @Override
  default boolean mayShowValues() {
    return outer().mayShowValues();
  }
}
