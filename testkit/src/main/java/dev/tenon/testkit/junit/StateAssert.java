package dev.tenon.testkit.junit;

import dev.tenon.proto.internal.schema.Block;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Assertions on a state. In a path, {@code ["key"]} picks a set's member and {@code [*]} any. */
public final class StateAssert {
  private final State state;

  StateAssert(State state) {
    this.state = state;
  }

  /** The instance exists. */
  public StateAssert has(String address) {
    state.object(address);
    return this;
  }

  /** The instance has this string, number, boolean, collection, map or null at a path. */
  public StateAssert has(String address, String path, @Nullable Object expected) {
    state.object(address).requireEqual(address, path, expected);
    return this;
  }

  /** The instance has a string at a path, all of which a regular expression matches. */
  public StateAssert hasMatch(String address, String path, String regex) {
    state
        .object(address)
        .require(
            address,
            path,
            "a match for " + regex,
            it -> it.isPresent() && it.type().equals(Type.STRING) && it.asString().matches(regex));
    return this;
  }

  /** The instance does not exist. */
  public StateAssert lacks(String address) {
    if (state.addresses().contains(address)) {
      throw new AssertionError("The state should not have " + address + ", but it does.");
    }
    return this;
  }

  /** A root output has this value. */
  public StateAssert hasOutput(String name, @Nullable Object expected) {
    new Attributes(Block.EMPTY, Value.object(Map.of(name, state.output(name))))
        .requireEqual("output", name, expected);
    return this;
  }
}
