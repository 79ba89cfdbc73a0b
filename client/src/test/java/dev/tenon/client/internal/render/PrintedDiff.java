package dev.tenon.client.internal.render;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the text of a diff as a reviewer would: it knows nothing of how the text was made. */
final class PrintedDiff {
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\s*(<<-EOT\n(?s:.*?)EOT|# \\(\\d+ unchanged \\w+ hidden\\)|\\(known after apply\\)"
              + "|\"[^\"]*\"|jsonencode\\(|->|-?\\w+|\\S)");

  private final Deque<String> tokens = new ArrayDeque<>();

  /** A literal, or an opening bracket and what it encloses. */
  record Term(String text, List<Line> lines) {}

  /**
   * @param symbol one of {@code + - ~}, a space, or {@code #} for a count of hidden things
   * @param target what follows the arrow; null if there is none
   */
  record Line(char symbol, String name, String label, Term term, Term target) {
    int hidden() {
      return Integer.parseInt(term.text().replaceAll("\\D", ""));
    }
  }

  /** The body of the one resource in {@code text}. */
  static Term parse(String text) {
    PrintedDiff parser = new PrintedDiff();
    TOKEN
        .matcher(text.substring(text.indexOf('{')))
        .results()
        .forEach(token -> parser.tokens.add(token.group(1)));
    return parser.term();
  }

  private Term term() {
    String text = tokens.remove();
    String closer = Map.of("{", "}", "[", "]", "jsonencode(", ")").get(text);
    List<Line> lines = new ArrayList<>();
    while (closer != null && !skip(closer)) {
      lines.add(line(text.equals("{")));
    }
    return new Term(text, lines);
  }

  private Line line(boolean named) {
    if (tokens.element().startsWith("#")) {
      return new Line('#', "", "", term(), null);
    }
    char symbol = tokens.element().matches("[-+~]") ? tokens.remove().charAt(0) : ' ';
    String name = named ? unquote(tokens.remove()) : "";
    boolean labelled = named && !skip("=") && tokens.element().startsWith("\"");
    String label = labelled ? unquote(tokens.remove()) : "";
    Line line = new Line(symbol, name, label, term(), skip("->") ? term() : null);
    skip(",");
    return line;
  }

  private boolean skip(String token) {
    return token.equals(tokens.peek()) && tokens.remove() != null;
  }

  static String unquote(String text) {
    return text.replace("\"", "");
  }
}
