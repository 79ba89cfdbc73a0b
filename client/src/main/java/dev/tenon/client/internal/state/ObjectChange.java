package dev.tenon.client.internal.state;

import dev.tenon.client.internal.address.ObjectAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts an object at an address, or takes it away.
 *
 * @param object null for a removal
 */
public record ObjectChange(ObjectAddress address, @Nullable StoredObject object) {
  public static ObjectChange put(ObjectAddress address, StoredObject object) {
    return new ObjectChange(address, object);
  }

  public static ObjectChange remove(ObjectAddress address) {
    return new ObjectChange(address, null);
  }

  /** The changes that turn one set of objects into another. */
  static List<ObjectChange> between(
      Map<ObjectAddress, StoredObject> before, Map<ObjectAddress, StoredObject> after) {
    List<ObjectChange> changes = new ArrayList<>();
    for (ObjectAddress address : before.keySet()) {
      if (!after.containsKey(address)) {
        changes.add(remove(address));
      }
    }
    after.forEach(
        (address, object) -> {
          if (!object.equals(before.get(address))) {
            changes.add(put(address, object));
          }
        });
    return changes;
  }

  /** Returns whether that made a difference. */
  public boolean applyTo(Map<ObjectAddress, StoredObject> objects) {
    if (object == null) {
      return objects.remove(address) != null;
    }
    StoredObject next = object.succeeding(objects.get(address));
    return !next.equals(objects.put(address, next));
  }
}
