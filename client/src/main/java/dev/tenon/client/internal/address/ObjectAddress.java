package dev.tenon.client.internal.address;

/**
 * One remote object: an instance's current one, or one that it has replaced and not yet destroyed.
 *
 * @param deposedKey eight hex digits, or "" for the current object
 */
public record ObjectAddress(ResourceInstance instance, String deposedKey)
    implements Comparable<ObjectAddress> {
  public static ObjectAddress current(ResourceInstance instance) {
    return new ObjectAddress(instance, "");
  }

  public boolean isDeposed() {
    return !deposedKey.isEmpty();
  }

  @Override
  public int compareTo(ObjectAddress other) {
    int order = instance.compareTo(other.instance);
    return order == 0 ? deposedKey.compareTo(other.deposedKey) : order;
  }

  @Override
  public String toString() {
    return isDeposed() ? instance + " (deposed object " + deposedKey + ")" : instance.toString();
  }
}
