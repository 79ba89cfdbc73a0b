package dev.tenon.proto.internal.lifecycle;

import dev.tenon.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Which old member each new member of a set has been paired with so far. */
final class Matching {
  private static final int NONE = -1;

  final List<Value> before;
  final List<Value> after;
  private final int[] oldOf;
  private final int[] newOf;

  Matching(List<Value> before, List<Value> after) {
    this.before = before;
    this.after = after;
    oldOf = new int[after.size()];
    newOf = new int[before.size()];
    Arrays.fill(oldOf, NONE);
    Arrays.fill(newOf, NONE);
  }

  boolean isOldFree(int old) {
    return newOf[old] == NONE;
  }

  boolean isNewFree(int next) {
    return oldOf[next] == NONE;
  }

  int partnerOfOld(int old) {
    return newOf[old];
  }

  void join(int old, int next) {
    oldOf[next] = old;
    newOf[old] = next;
  }

  /** Pairs free members with equal identities. One with no identity stays free. */
  void joinEqual(Function<Value, Optional<?>> identity) {
    Map<Object, Deque<Integer>> waiting = new HashMap<>();
    for (int old = 0; old < before.size(); old++) {
      Optional<?> id = isOldFree(old) ? identity.apply(before.get(old)) : Optional.empty();
      if (id.isPresent()) {
        waiting.computeIfAbsent(id.get(), key -> new ArrayDeque<>(1)).add(old);
      }
    }
    for (int next = 0; next < after.size(); next++) {
      Deque<Integer> twins =
          isNewFree(next) ? identity.apply(after.get(next)).map(waiting::get).orElse(null) : null;
      if (twins != null && !twins.isEmpty()) {
        join(twins.remove(), next);
      }
    }
  }

  List<SetPairing.Pair> pairs() {
    List<SetPairing.Pair> pairs = new ArrayList<>();
    for (int old = 0; old < before.size(); old++) {
      pairs.add(
          new SetPairing.Pair(before.get(old), isOldFree(old) ? null : after.get(newOf[old])));
    }
    for (int next = 0; next < after.size(); next++) {
      if (isNewFree(next)) {
        pairs.add(new SetPairing.Pair(null, after.get(next)));
      }
    }
    return pairs;
  }
}
