package dev.tenon.client.internal.functions;

import dev.tenon.value.ValueException;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * RE2/J never finishes listing the other cases of nine Old Cyrillic letters, which Java knows and
 * its own tables do not. Common ranges such as <code>[\x{a1}-\x{ffff}]</code> include them.
 */
final class CaseFolding {
  private static final int FIRST = 0x1c80;
  private static final int LAST = 0x1c88;
  private static final Pattern IGNORES_CASE = Pattern.compile("\\(\\?[msU]*+i");
  private static final String LETTER =
      "(\\\\x\\{\\p{XDigit}{1,8}\\}|\\\\x..|\\\\[0-7]{1,3}|\\\\.|.)";
  private static final Pattern ITEM =
      Pattern.compile("\\A\\[\\^?|" + LETTER + "(?:-(?!\\]\\z)" + LETTER + ")?", Pattern.DOTALL);

  private CaseFolding() {}

  /** If the pattern ignores case, cuts the letters out of its ranges and refuses them elsewhere. */
  static String withoutEndlessLetters(String source) {
    if (!IGNORES_CASE.matcher(source).find()) {
      return source;
    }
    return RegexLimits.TOKEN
        .matcher(source)
        .replaceAll(token -> Matcher.quoteReplacement(cutRanges(token.group())));
  }

  private static String cutRanges(String token) {
    return ITEM.matcher(token)
        .replaceAll(item -> Matcher.quoteReplacement(cut(item, token.startsWith("["))));
  }

  private static String cut(MatchResult item, boolean inClass) {
    if (item.group(1) == null) {
      return item.group();
    }
    int low = codePoint(item.group(1));
    int high = item.group(2) == null ? low : codePoint(item.group(2));
    if (isEndless(low) || isEndless(high)) {
      throw new ValueException("the letters U+1C80 to U+1C88 are not supported with (?i)");
    }
    return inClass && low < FIRST && high > LAST
        ? item.group(1) + "-\\x{1c7f}\\x{1c89}-" + item.group(2)
        : item.group();
  }

  private static boolean isEndless(int point) {
    return point >= FIRST && point <= LAST;
  }

  /** Any escape without braces stands for a letter below these, as its backslash does. */
  private static int codePoint(String letter) {
    return letter.matches("\\\\x\\{\\p{XDigit}+\\}")
        ? Integer.parseUnsignedInt(letter.substring(3, letter.length() - 1), 16)
        : letter.codePointAt(letter.length() == 2 && letter.charAt(0) == '\\' ? 1 : 0);
  }
}
