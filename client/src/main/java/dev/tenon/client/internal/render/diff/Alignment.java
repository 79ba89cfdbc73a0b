package dev.tenon.client.internal.render.diff;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Lines up two sequences on the elements that they have in common. */
final class Alignment {
  private Alignment() {}

  /** A position on each side, or -1 where an element has no counterpart. */
  record Row(int before, int after) {}

  /** Between common elements, those that are {@code editable} on both sides share a row too. */
  static <T> List<Row> of(List<T> before, List<T> after, Predicate<T> editable) {
    List<Row> anchors = common(before, after);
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

  /** Elements that only one side has are set aside first, so that a rewrite costs no search. */
  private static <T> List<Row> common(List<T> before, List<T> after) {
    List<Integer> olds = shared(before, after);
    List<Integer> news = shared(after, before);
    List<T> left = olds.stream().map(before::get).toList();
    List<T> right = news.stream().map(after::get).toList();
    List<Row> rows = new ArrayList<>();
    if (left.equals(right)) {
      IntStream.range(0, left.size()).forEach(i -> rows.add(new Row(olds.get(i), news.get(i))));
      return rows;
    }
    for (AbstractDelta<T> delta :
        DiffUtils.diff(left, right, new MyersDiffWithLinearSpace<T>(), null, true).getDeltas()) {
      for (int i = 0; delta.getType() == DeltaType.EQUAL && i < delta.getSource().size(); i++) {
        rows.add(
            new Row(
                olds.get(delta.getSource().getPosition() + i),
                news.get(delta.getTarget().getPosition() + i)));
      }
    }
    return rows;
  }

  private static <T> List<Integer> shared(List<T> side, List<T> other) {
    Set<T> others = new HashSet<>(other);
    return IntStream.range(0, side.size())
        .filter(i -> others.contains(side.get(i)))
        .boxed()
        .toList();
  }
}
