package dev.tenon.client.internal.cli;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Splits an environment variable into words by a shell's quoting rules, expanding nothing. */
final class ShellWords {
  private ShellWords() {}

  static List<String> from(Map<String, String> environment, String variable) {
    String text = environment.getOrDefault(variable, "");
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean inWord = false;
    char quote = 0;
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (quote == 0 && Character.isWhitespace(next)) {
        if (inWord) {
          words.add(word.toString());
        }
        word.setLength(0);
        inWord = false;
        continue;
      }
      inWord = true;
      if (next == '\\' && quote != '\'' && i + 1 < text.length()) {
        word.append(text.charAt(++i));
      } else if (quote == 0 ? next == '"' || next == '\'' : next == quote) {
        quote = quote == 0 ? next : 0;
      } else {
        word.append(next);
      }
    }
    if (quote != 0) {
      throw Diagnostic.error("Invalid " + variable, "A quote in it is never closed.").exception();
    }
    if (inWord) {
      words.add(word.toString());
    }
    return words;
  }
}
