package dev.tenon.proto.internal.lifecycle;

import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;

/**
 * Finds the members of a set that agree with another object on some of its attributes. Objects tend
 * to settle the same few choices of attributes, so one table for each choice keeps look-ups from
 * growing with the set.
 */
final class MemberIndex {
  private final List<Value> members;
  private final BiFunction<String, Value, Object> fingerprint;
  private final Map<List<String>, Map<List<Object>, List<Integer>>> tables = new HashMap<>();

  /** Attributes agree when their fingerprints are equal. */
  MemberIndex(List<Value> members, BiFunction<String, Value, Object> fingerprint) {
    this.members = members;
    this.fingerprint = fingerprint;
  }

  /** The positions, in order, of members that agree on the attributes that are settled. */
  List<Integer> agreeingWith(Value object, BiPredicate<String, Value> settled) {
    List<String> names = new ArrayList<>();
    if (object.hasEntries()) {
      object
          .entries()
          .forEach(
              (name, part) -> {
                if (settled.test(name, part)) {
                  names.add(name);
                }
              });
    }
    return tables.computeIfAbsent(names, this::table).getOrDefault(row(object, names), List.of());
  }

  private Map<List<Object>, List<Integer>> table(List<String> names) {
    Map<List<Object>, List<Integer>> table = new HashMap<>();
    for (int i = 0; i < members.size(); i++) {
      table.computeIfAbsent(row(members.get(i), names), row -> new ArrayList<>()).add(i);
    }
    return table;
  }

  private List<Object> row(Value object, List<String> names) {
    List<Object> row = new ArrayList<>(names.size());
    for (String name : names) {
      Value part = Members.attribute(object, name, Type.DYNAMIC);
      row.add(part.isNull() ? Type.DYNAMIC : fingerprint.apply(name, part));
    }
    return row;
  }
}
