package dev.tenon.client.internal.render;

import dev.tenon.proto.internal.diagnostic.SourceFile;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The source lines around a range, with concealed text left concealed.
 *
 * @param context the header of the top-level block that holds them, or ""
 * @param highlightStart an offset into {@code code}
 */
public record Snippet(
    String context, String code, int startLine, int highlightStart, int highlightEnd) {
  private static final int MOST_LINES = 20;
  private static final int LONGEST_MARGIN = 400;
  private static final int LONGEST_HIGHLIGHT = 2_000;
  private static final Pattern HEADER =
      Pattern.compile(
          "\uFEFF?([\\p{L}_][\\p{L}\\w-]*+)((?:[ \\t]++(?:\"[^\"]*+\"|[\\p{L}\\w-]++)){0,3})[ \\t]*+\\{");

  /** Very long ranges and lines are cut, so that a minified file cannot flood a terminal. */
  public static Snippet of(SourceRange range) {
    SourceFile file = range.file();
    int start = Math.min(range.start(), file.text().length());
    int first = file.lineOf(start);
    int end = Math.min(Math.min(range.end(), file.text().length()), start + LONGEST_HIGHLIGHT);
    int last = Math.min(file.lineOf(Math.max(start, end - 1)), first + MOST_LINES - 1);
    int from = Math.max(file.startOfLine(first), start - LONGEST_MARGIN);
    if (from == 0 && start > 0 && file.text().startsWith("\uFEFF")) {
      from = 1;
    }
    int to = Math.max(start, Math.min(file.endOfLine(last), end + LONGEST_MARGIN));
    return new Snippet(
        context(file, first),
        file.shownText(from, to),
        first,
        start - from,
        Math.max(start, Math.min(end, to)) - from);
  }

  /** Goes by layout, since the file may be one that does not parse. */
  private static String context(SourceFile file, int line) {
    for (int above = line; above >= 1; above--) {
      int start = file.startOfLine(above);
      String text = file.shownText(start, Math.min(file.endOfLine(above), start + LONGEST_MARGIN));
      Matcher header = HEADER.matcher(text);
      if (header.lookingAt()) {
        boolean closed = above < line && text.stripTrailing().endsWith("}");
        return closed ? "" : header.group(1) + header.group(2).replaceAll("\\s+", " ");
      }
      if (above < line && text.startsWith("}")) {
        break;
      }
    }
    return "";
  }
}
