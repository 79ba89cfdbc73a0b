package dev.tenon.client.internal.functions;

import com.google.common.collect.MapMaker;
import dev.tenon.value.Value;
import java.util.HashMap;
import java.util.Map;

/** Finds values in long lists, which a block often searches once for each of its instances. */
final class Positions {
  static final int SHORTEST = 64;

  /** By identity, and for as long as the list lives. */
  private static final Map<Value, Map<Value, Integer>> OF_LISTS =
      new MapMaker().weakKeys().makeMap();

  private Positions() {}

  /** That of the first equal element, or -1. Both must be wholly known. */
  static int of(Value wanted, Value list) {
    return OF_LISTS.computeIfAbsent(list, Positions::index).getOrDefault(wanted, -1);
  }

  private static Map<Value, Integer> index(Value list) {
    Map<Value, Integer> positions = new HashMap<>();
    for (int i = 0; i < list.elements().size(); i++) {
      positions.putIfAbsent(list.elements().get(i), i);
    }
    return positions;
  }
}
