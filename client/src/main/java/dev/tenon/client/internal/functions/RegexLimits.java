package dev.tenon.client.internal.functions;

import dev.tenon.client.internal.hcl.Limits;
import dev.tenon.value.ValueException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses the patterns that RE2 does but its Java port would try to compile, at any cost. */
final class RegexLimits {
  private static final int MAX_REPEAT = 1000;
  private static final int MAX_LENGTH = 100_000;

  /** Quoted text, an escape, a class, a repeat count or any other character. */
  static final Pattern TOKEN =
      Pattern.compile(
          "\\\\Q.*?(?:\\\\E|\\z)|\\\\[pPx]\\{[^}]*+\\}|\\\\."
              + "|\\[\\^?+\\]?+(?:\\[:\\^?\\w++:\\]|\\\\.|[^\\]])*+\\]?"
              + "|\\{(\\d{1,4})(?:,(\\d{1,4})?)?\\}|.",
          Pattern.DOTALL);

  private RegexLimits() {}

  static void check(String source) {
    if (source.length() > MAX_LENGTH) {
      throw new ValueException("it is past the limit of " + MAX_LENGTH + " characters");
    }
    Deque<Integer> enclosing = new ArrayDeque<>();
    int inGroup = 1;
    int inLast = 1;
    for (Matcher token = TOKEN.matcher(source); token.find(); ) {
      if (token.group(1) != null) {
        inLast *= Integer.parseInt(token.group(token.group(2) == null ? 1 : 2));
      } else if (token.group().equals("(")) {
        enclosing.push(inGroup);
        inGroup = 1;
        inLast = 1;
      } else if (token.group().equals(")") && !enclosing.isEmpty()) {
        inLast = inGroup;
        inGroup = enclosing.pop();
      } else {
        inLast = 1;
      }
      inGroup = Math.max(inGroup, inLast);
      if (inGroup > MAX_REPEAT) {
        throw new ValueException(
            "its repeat counts multiply to more than the limit of " + MAX_REPEAT);
      }
      if (enclosing.size() > Limits.MAX_NESTING) {
        throw new ValueException("its groups nest deeper than the limit of " + Limits.MAX_NESTING);
      }
    }
  }
}
