package dev.tenon.proto.internal.provider;

import dev.tenon.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * A resource instance as its provider describes it.
 *
 * @param value null if there is no such object
 */
public record RemoteObject(Value value, Bytes privateData, @Nullable Value identity) {
  public static RemoteObject of(Value value) {
    return new RemoteObject(value, Bytes.EMPTY, null);
  }

  public RemoteObject withValue(Value other) {
    return new RemoteObject(other, privateData, identity);
  }
}
