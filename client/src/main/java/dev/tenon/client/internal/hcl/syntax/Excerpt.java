package dev.tenon.client.internal.hcl.syntax;

import dev.tenon.proto.internal.diagnostic.SourceFile;
import dev.tenon.proto.internal.diagnostic.SourceRange;

/**
 * Text to be parsed, and where it lies in its file. That of a JSON string has lost its escapes.
 *
 * @param start the file offset of the text
 * @param offsets the file offset of each char and of the end; empty if none has moved
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and as long as the text.
record Excerpt(String text, SourceFile file, int start, int[] offsets) {
  static Excerpt of(SourceFile file) {
    return new Excerpt(file.text(), file, 0, new int[0]);
  }

  /** The decoded {@code text} of the JSON string at {@code quoted}. */
  static Excerpt ofJsonString(String text, SourceRange quoted) {
    int start = quoted.start() + 1;
    boolean hasEscapes = quoted.end() - 1 - start != text.length();
    int[] offsets = new int[hasEscapes ? text.length() + 1 : 0];
    String source = quoted.file().text();
    int offset = start;
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = offset;
      offset += source.charAt(offset) != '\\' ? 1 : source.charAt(offset + 1) == 'u' ? 6 : 2;
    }
    return new Excerpt(text, quoted.file(), start, offsets);
  }

  SourceRange range(int from, int to) {
    return offsets.length == 0
        ? new SourceRange(file, start + from, start + to)
        : new SourceRange(file, offsets[from], offsets[to]);
  }
}
