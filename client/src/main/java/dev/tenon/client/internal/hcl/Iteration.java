package dev.tenon.client.internal.hcl;

import dev.tenon.value.Value;
import java.util.function.BiConsumer;

/** The keys and values that {@code for} and {@code dynamic} see in a collection. */
public final class Iteration {
  private Iteration() {}

  /** Whether a value that is not null is a collection, or may turn out to be one. */
  public static boolean isPossible(Value value) {
    return value.hasElements() || value.hasEntries() || !value.type().isPrimitive();
  }

  /** A member of a set is its own key. */
  public static void forEach(Value collection, BiConsumer<Value, Value> visitor) {
    if (collection.hasEntries()) {
      collection.entries().forEach((key, value) -> visitor.accept(Value.of(key), value));
      return;
    }
    int index = 0;
    for (Value element : collection.elements()) {
      visitor.accept(collection.isSet() ? element : Value.of(index++), element);
    }
  }
}
