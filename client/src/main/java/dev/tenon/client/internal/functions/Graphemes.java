package dev.tenon.client.internal.functions;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Divides text into what a reader takes for characters: Unicode's grapheme clusters. */
final class Graphemes {
  private static final Pattern CLUSTER = Pattern.compile("\\X");

  private Graphemes() {}

  static List<String> of(String text) {
    if (isPlain(text)) {
      return text.chars().mapToObj(Character::toString).toList();
    }
    return CLUSTER.matcher(text).results().map(MatchResult::group).toList();
  }

  static int count(String text) {
    return isPlain(text) ? text.length() : (int) CLUSTER.matcher(text).results().count();
  }

  /** The clusters from one position up to another; both may lie past the end. */
  static String slice(String text, long from, long to) {
    if (isPlain(text)) {
      return text.substring((int) Math.min(from, text.length()), (int) Math.min(to, text.length()));
    }
    Stream<MatchResult> clusters = CLUSTER.matcher(text).results().skip(from).limit(to - from);
    return clusters.map(MatchResult::group).collect(Collectors.joining());
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x300 || text.charAt(i) == '\r') {
        return false;
      }
    }
    return true;
  }
}
