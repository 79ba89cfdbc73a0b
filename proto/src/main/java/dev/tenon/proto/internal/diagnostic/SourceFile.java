package dev.tenon.proto.internal.diagnostic;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The text of one file, under the name by which users know it. Offsets count chars. */
public final class SourceFile {
  private final String name;
  private final String text;
  private final BitSet concealed = new BitSet();
  private int @Nullable [] lineStarts;

  public SourceFile(String name, String text) {
    this.name = name;
    this.text = text;
  }

  public String name() {
    return name;
  }

  /** The true text, for parsing. Whatever is printed or saved uses {@link #shownText}. */
  public String text() {
    return text;
  }

  /** Declares a stretch to be the text of an unstored argument. */
  public synchronized void conceal(int start, int end) {
    concealed.set(start, end);
  }

  /** The text with concealed characters as asterisks, so that every offset and line stays. */
  public synchronized String shownText(int start, int end) {
    StringBuilder shown = new StringBuilder(text.substring(start, end));
    for (int i = concealed.nextSetBit(start); i >= 0 && i < end; i = concealed.nextSetBit(i + 1)) {
      if (text.charAt(i) != '\n') {
        shown.setCharAt(i - start, '*');
      }
    }
    return shown.toString();
  }

  /** The line of an offset, from 1. */
  public int lineOf(int offset) {
    int found = Arrays.binarySearch(lineStarts(), offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The column of an offset in code points, from 1. */
  public int columnOf(int offset) {
    return text.codePointCount(startOfLine(lineOf(offset)), offset) + 1;
  }

  public int startOfLine(int line) {
    return lineStarts()[line - 1];
  }

  /** The offset just past the line's last character, without its line end. */
  public int endOfLine(int line) {
    int end = line < lineStarts().length ? lineStarts()[line] - 1 : text.length();
    return end > startOfLine(line) && text.charAt(end - 1) == '\r' ? end - 1 : end;
  }

  private synchronized int[] lineStarts() {
    if (lineStarts == null) {
      lineStarts =
          IntStream.rangeClosed(0, text.length())
              .filter(i -> i == 0 || text.charAt(i - 1) == '\n')
              .toArray();
    }
    return lineStarts;
  }

  @Override
  public String toString() {
    return name;
  }
}
