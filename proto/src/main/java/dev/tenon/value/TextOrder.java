package dev.tenon.value;

import java.util.Comparator;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The order of strings, map keys and attribute names: by code point, as UTF-8 bytes sort. */
public final class TextOrder {
  /** Differs from {@link String#compareTo} for characters beyond the basic plane. */
  public static final Comparator<String> BY_CODE_POINT = TextOrder::compare;

  private TextOrder() {}

  /** A new, mutable copy of the map in this order. */
  public static <V> SortedMap<String, V> sorted(Map<String, ? extends V> entries) {
    TreeMap<String, V> sorted = new TreeMap<>(BY_CODE_POINT);
    sorted.putAll(entries);
    return sorted;
  }

  private static int compare(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      char a = left.charAt(i);
      char b = right.charAt(i);
      if (a != b) {
        return rank(a) - rank(b);
      }
    }
    return left.length() - right.length();
  }

  private static int rank(char unit) {
    return Character.isSurrogate(unit) ? unit + Character.MAX_VALUE : unit;
  }
}
