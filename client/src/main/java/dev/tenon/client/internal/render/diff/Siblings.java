package dev.tenon.client.internal.render.diff;

import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.lifecycle.Sameness;
import dev.tenon.proto.internal.lifecycle.SetPairing.Pair;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Knows which attributes tell each member of a set from the others. */
final class Siblings {
  private final List<String> keys;
  private final List<Pair> pairs;
  private final Map<String, Map<Value, Integer>> counts = new HashMap<>();

  Siblings(List<String> keys, List<Pair> pairs) {
    this.keys = keys;
    this.pairs = pairs;
  }

  static Value representative(Pair pair) {
    return Objects.requireNonNull(pair.before() == null ? pair.after() : pair.before());
  }

  /**
   * The key; else the unchanged scalars that no sibling shares; else every unchanged attribute that
   * some sibling does not share.
   */
  List<String> telling(Pair pair) {
    if (!keys.isEmpty()) {
      return keys;
    }
    Value member = representative(pair);
    Value other = Objects.requireNonNullElse(pair.after(), member);
    List<String> unique = new ArrayList<>();
    List<String> varying = new ArrayList<>();
    member
        .entries()
        .forEach(
            (name, part) -> {
              int count = counts.computeIfAbsent(name, this::count).getOrDefault(part, 0);
              if (count < pairs.size()
                  && Sameness.same(part, Members.attribute(other, name, Type.DYNAMIC))) {
                varying.add(name);
                if (count == 1 && isNameable(pair, name)) {
                  unique.add(name);
                }
              }
            });
    return unique.isEmpty() ? varying : unique;
  }

  /** What stands for the member between the brackets of a path; never a secret. */
  String selector(Pair pair, List<String> telling) {
    Value member = representative(pair);
    List<String> shown = telling.stream().filter(name -> isNameable(pair, name)).toList();
    if (keys.size() == 1 && shown.size() == 1) {
      return member.get(shown.get(0)).toString();
    }
    return shown.isEmpty()
        ? "*"
        : shown.stream()
            .map(name -> name + "=" + member.get(name))
            .collect(Collectors.joining(","));
  }

  private static boolean isNameable(Pair pair, String name) {
    return Stream.of(pair.before(), pair.after())
        .filter(Objects::nonNull)
        .allMatch(
            member -> {
              Value part = Members.attribute(member, name, Type.DYNAMIC);
              return member.marks().isEmpty()
                  && !part.containsMarks()
                  && part.isPresent()
                  && part.type().isPrimitive();
            });
  }

  private Map<Value, Integer> count(String name) {
    Map<Value, Integer> count = new HashMap<>();
    for (Pair pair : pairs) {
      count.merge(Members.attribute(representative(pair), name, Type.DYNAMIC), 1, Integer::sum);
    }
    return count;
  }
}
