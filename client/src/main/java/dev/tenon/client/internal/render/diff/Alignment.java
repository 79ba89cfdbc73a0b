package dev.tenon.client.internal.render.diff;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Lines up two sequences on the elements that they have in common. */
final class Alignment {
  private Alignment() {}

  /** A position on each side, or -1 where an element has no counterpart. */
  record Row(int before, int after) {}

  /** Between common elements, those that are {@code editable} on both sides share a row too. */
  static <T> List<Row> of(List<T> before, List<T> after, Predicate<T> editable) {
    List<Row> anchors = CommonElements.of(before, after);
    anchors.add(new Row(before.size(), after.size()));
    List<Row> rows = new ArrayList<>();
    int old = 0;
    int next = 0;
    for (Row anchor : anchors) {
      for (; old < anchor.before(); old++) {
        boolean edited =
            next < anchor.after()
                && editable.test(before.get(old))
                && editable.test(after.get(next));
        rows.add(new Row(old, edited ? next++ : -1));
      }
      for (; next < anchor.after(); next++) {
        rows.add(new Row(-1, next));
      }
      if (old < before.size()) {
        rows.add(new Row(old++, next++));
      }
    }
    return rows;
  }
}
