package dev.tenon.client.internal.cli;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines of one entry in the console, and whether a bracket or a heredoc is still open. */
final class ConsoleEntry {
  private static final Pattern TEXT_OR_COMMENT =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|(?:#|//).*");
  private static final Pattern HEREDOC = Pattern.compile("<<-?([\\w-]+)\\s*$");

  private final StringBuilder text = new StringBuilder();
  private int depth;
  private String heredocEnd = "";
  private boolean continued;

  void add(String line) {
    String code =
        TEXT_OR_COMMENT
            .matcher(line)
            .replaceAll(found -> found.group().startsWith("\"") ? "_" : "");
    continued = heredocEnd.isEmpty() && code.endsWith("\\");
    if (!heredocEnd.isEmpty()) {
      text.append(line).append('\n');
      heredocEnd = line.strip().equals(heredocEnd) ? "" : heredocEnd;
    } else if (!code.isBlank()) {
      text.append(continued ? line.substring(0, line.length() - 1) : line + "\n");
      code.chars()
          .forEach(c -> depth += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0);
      Matcher heredoc = HEREDOC.matcher(code);
      heredocEnd = heredoc.find() ? heredoc.group(1) : "";
    }
  }

  boolean isOpen() {
    return depth > 0 || continued || !heredocEnd.isEmpty();
  }

  String text() {
    return text.toString().strip();
  }
}
