package dev.tenon.proto.internal.diagnostic;

import java.util.Arrays;

/** Finds the name that a misspelt one was meant to be. */
public final class Suggestions {
  private static final int MOST_EDITS = 2;

  private Suggestions() {}

  /** {@code Did you mean "x"?} after a space, ready to append; "" if no candidate is close. */
  public static String didYouMean(String given, Iterable<String> candidates) {
    String best = "";
    int fewest = Math.min(MOST_EDITS, given.length() - 1) + 1;
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - given.length()) <= MOST_EDITS && given.length() < 200) {
        int edits = edits(given, candidate);
        if (edits < fewest) {
          fewest = edits;
          best = candidate;
        }
      }
    }
    return best.isEmpty() ? "" : " Did you mean \"" + best + "\"?";
  }

  private static int edits(String from, String to) {
    int[] row = new int[to.length() + 1];
    Arrays.setAll(row, column -> column);
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= to.length(); j++) {
        int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
