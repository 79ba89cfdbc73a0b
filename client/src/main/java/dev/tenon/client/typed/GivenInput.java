package dev.tenon.client.typed;

import dev.tenon.client.ValueReference;
import dev.tenon.value.Value;

record GivenInput<T>(ValueReference given) implements Input<T> {
  @Override
  public Value resolve() {
    return given.resolve();
  }

  /** It may be meant for an argument that is sensitive. */
  @Override
  public String toString() {
    return "(input)";
  }
}
