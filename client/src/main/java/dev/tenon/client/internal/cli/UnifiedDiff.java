package dev.tenon.client.internal.cli;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import java.util.ArrayList;
import java.util.List;

/** The changes to a file, in the form that {@code patch} reads. */
final class UnifiedDiff {
  private static final int CONTEXT_LINES = 3;

  private UnifiedDiff() {}

  static String of(String name, String before, String after) {
    List<String> old = lines(before);
    List<String> diff =
        UnifiedDiffUtils.generateUnifiedDiff(
            "old/" + name,
            "new/" + name,
            old,
            DiffUtils.diff(old, lines(after), new MyersDiffWithLinearSpace<String>()),
            CONTEXT_LINES);
    StringBuilder text = new StringBuilder();
    // As diff has it: removed lines come before added ones, and a range of one has no length.
    StringBuilder added = new StringBuilder();
    for (String line : diff) {
      if (!line.startsWith("+") && !line.startsWith("-")) {
        text.append(added);
        added.setLength(0);
      }
      String written = line.startsWith("@@") ? line.replace(",1 ", " ") : line;
      (line.startsWith("+") ? added : text).append(written).append('\n');
    }
    return text.append(added).toString();
  }

  private static List<String> lines(String text) {
    List<String> lines = new ArrayList<>(List.of(text.split("\n", -1)));
    String unended = lines.remove(lines.size() - 1);
    if (!unended.isEmpty()) {
      lines.add(unended + "\n\\ No newline at end of file");
    }
    return lines;
  }
}
