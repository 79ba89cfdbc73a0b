package dev.tenon.value;

import java.util.Collection;

/** What holds for the parts of a collection, worked out once so that asking never walks them. */
record Summary(boolean known, boolean marked, int depth, long weight) {
  static final Summary NO_PARTS = new Summary(true, false, 0, 1);

  /** Sharing can double a weight at each level. Below this, no sum overflows. */
  private static final long HEAVIEST = 1L << 60;

  static Summary of(Collection<Value> parts) {
    boolean known = true;
    boolean marked = false;
    int depth = 0;
    long weight = 1;
    for (Value part : parts) {
      known &= part.isWhollyKnown();
      marked |= part.containsMarks();
      depth = Math.max(depth, part.depth());
      weight = Math.min(weight + part.weight(), HEAVIEST);
    }
    return new Summary(known, marked, depth + 1, weight);
  }
}
