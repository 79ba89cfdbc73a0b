package dev.tenon.testkit.junit;

import static java.util.stream.Collectors.joining;

import dev.tenon.value.Value;
import java.util.List;

/** One leaf in which two objects differ. A member of a set without keys is {@code [*]}. */
record Difference(String path, Value before, Value after) {
  boolean isWithin(String prefix) {
    return path.equals(prefix) || path.startsWith(prefix + ".") || path.startsWith(prefix + "[");
  }

  static String list(List<Difference> differences) {
    return differences.stream()
        .map(it -> "\n  " + it.path() + ": " + it.before() + " -> " + it.after())
        .collect(joining());
  }
}
