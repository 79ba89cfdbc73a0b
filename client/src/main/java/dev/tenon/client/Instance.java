package dev.tenon.client;

import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.diagnostic.Suggestions;
import dev.tenon.proto.internal.provider.RawState;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Map;

/** One object that a provider manages, as it was when last seen. Immutable. */
public final class Instance {
  private final String type;
  private final Schema schema;
  private final long identityVersion;
  private final RemoteObject object;
  private final Value value;
  private final boolean tainted;

  Instance(String type, Schema schema, long identityVersion, RemoteObject object, boolean tainted) {
    this.type = type;
    this.schema = schema;
    this.identityVersion = identityVersion;
    this.object = object;
    this.value = ValueParts.guarded(object.value());
    this.tainted = tainted;
  }

  /**
   * Its resource type.
   *
   * @return such as {@code tls_private_key}
   */
  public String type() {
    return type;
  }

  /**
   * One attribute or nested block.
   *
   * @param name as in the provider's documentation
   * @return its value, marked if it is sensitive
   */
  public Value get(String name) {
    Map<String, Value> attributes = value().entries();
    Value attribute = attributes.get(name);
    if (attribute == null) {
      throw new IllegalArgumentException(
          type
              + " has no attribute "
              + Quoting.quote(name)
              + "."
              + Suggestions.didYouMean(name, attributes.keySet()));
    }
    return attribute;
  }

  /**
   * All its attributes.
   *
   * @return an object with no unknown parts
   */
  public Value value() {
    return value;
  }

  /**
   * Whether creating it failed part way.
   *
   * @return true if {@link ResourceType#planUpdate} will replace it
   */
  public boolean isTainted() {
    return tainted;
  }

  /**
   * All that is needed to manage it later, for {@link ResourceType#fromJson}.
   *
   * @return JSON which, like a state file, holds sensitive values in the clear
   */
  public String toJson() {
    Value identity = object.identity();
    return new SavedInstance(
            RawState.ofJson(schema.version(), JsonCodec.encode(value(), schema.block().type())),
            identity == null
                ? null
                : RawState.ofJson(identityVersion, JsonCodec.encode(identity, identity.type())),
            object.privateData(),
            List.copyOf(Marks.paths(Marks.hoistOutOfSets(object.value())).keySet()),
            tainted)
        .toJson(type);
  }

  RemoteObject object() {
    return object;
  }

  /** Its type and attributes, without the sensitive ones. */
  @Override
  public String toString() {
    return type + " " + value();
  }
}
