package dev.tenon.testkit.junit;

import static java.util.Objects.requireNonNull;

import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.value.Mark;
import dev.tenon.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.assertj.core.api.AssertProvider;

/** A stored state. Pass it to AssertJ's {@code assertThat}. */
public final class State implements AssertProvider<StateAssert> {
  private final Map<String, Attributes> objects = new TreeMap<>();
  private final Map<String, String> types = new HashMap<>();
  private final Value outputs;

  State(Value document, ProviderSchema schema) {
    Value values = Documents.member(document, "values");
    outputs = Documents.member(values, "outputs");
    collect(Documents.member(values, "root_module"), schema);
  }

  private void collect(Value module, ProviderSchema schema) {
    for (Value resource : Members.of(Documents.member(module, "resources"))) {
      if (Documents.member(resource, "deposed_key").isNull()) {
        types.put(resource.get("address").asString(), resource.get("type").asString());
        objects.put(
            resource.get("address").asString(),
            Attributes.of(schema, resource, resource.get("values")));
      }
    }
    Members.of(Documents.member(module, "child_modules")).forEach(child -> collect(child, schema));
  }

  /** The address of every instance, in order. */
  public List<String> addresses() {
    return List.copyOf(objects.keySet());
  }

  /** The one value at a path, such as {@code region["eu"].nodes}. */
  public Value get(String address, String path) {
    List<Value> found = object(address).at(path);
    if (found.size() != 1) {
      throw new AssertionError(address + " has " + found.size() + " values at " + path + ".");
    }
    return found.get(0);
  }

  /** The value of a root output. */
  public Value output(String name) {
    Value output = Documents.member(outputs, name);
    if (output.isNull()) {
      throw new AssertionError("The state has no output named " + name + ".");
    }
    Value value = output.get("value");
    return output.get("sensitive").asBool() ? value.mark(Mark.SENSITIVE) : value;
  }

  String typeOf(String address) {
    object(address);
    return requireNonNull(types.get(address));
  }

  Attributes object(String address) {
    Attributes object = objects.get(address);
    if (object == null) {
      throw new AssertionError("The state has no " + address + ". It has " + addresses() + ".");
    }
    return object;
  }

  @Override
  public StateAssert assertThat() {
    return new StateAssert(this);
  }
}
