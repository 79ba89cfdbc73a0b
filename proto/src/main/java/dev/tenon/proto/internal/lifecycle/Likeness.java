package dev.tenon.proto.internal.lifecycle;

import dev.tenon.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Pairs the members that are left over by the leaves that they share. A leaf counts for more the
 * fewer members have it, so a shared name outweighs a shared protocol. Each member is compared with
 * a bounded number of others, found through its rarest leaves, which keeps the work linear.
 */
final class Likeness {
  private static final int MOST_CANDIDATES = 24;
  private static final double WEIGHT_OF_ZERO = 0.01;

  private final Matching matching;
  private final boolean zerosAreValues;
  private final Map<Leaf, Holders> holders = new HashMap<>();
  private final Map<Integer, Set<Holders>> oldLeaves = new HashMap<>();
  private final Map<Integer, List<Holders>> newLeaves = new LinkedHashMap<>();

  private record Leaf(String place, Value value) {}

  private record Candidate(int old, int next, double score) {}

  /** The members that have one leaf. */
  private static final class Holders {
    final Deque<Integer> free = new ArrayDeque<>(2);
    final boolean telling;
    int count;

    Holders(boolean telling) {
      this.telling = telling;
    }

    double weight() {
      return (telling ? 1 : WEIGHT_OF_ZERO) / count;
    }
  }

  private Likeness(Matching matching, boolean zerosAreValues) {
    this.matching = matching;
    this.zerosAreValues = zerosAreValues;
  }

  /** Unless {@code zerosAreValues}, sharing zeros is not enough: legacy providers pad with them. */
  static void join(Matching matching, boolean zerosAreValues) {
    Likeness likeness = new Likeness(matching, zerosAreValues);
    likeness.index();
    likeness.joinBestFirst();
    likeness.joinTheRest();
  }

  private void index() {
    for (int old = 0; old < matching.before.size(); old++) {
      if (matching.isOldFree(old)) {
        Set<Holders> leaves = leavesOf(matching.before.get(old));
        oldLeaves.put(old, leaves);
        for (Holders leaf : leaves) {
          leaf.free.add(old);
        }
      }
    }
    for (int next = 0; next < matching.after.size(); next++) {
      if (matching.isNewFree(next)) {
        newLeaves.put(next, new ArrayList<>(leavesOf(matching.after.get(next))));
      }
    }
    newLeaves.values().forEach(leaves -> leaves.sort(Comparator.comparingInt(leaf -> leaf.count)));
  }

  private Set<Holders> leavesOf(Value member) {
    Set<Holders> found = new LinkedHashSet<>();
    if (member.hasEntries() || member.hasElements()) {
      collect(member, "", found);
    }
    found.forEach(leaf -> leaf.count++);
    return found;
  }

  private void collect(Value value, String place, Set<Holders> found) {
    if (value.hasEntries()) {
      value.entries().forEach((name, part) -> collect(part, place + "." + name, found));
    } else if (value.hasElements()) {
      value.elements().forEach(part -> collect(part, place, found));
    } else if (value.isPresent()) {
      found.add(
          holders.computeIfAbsent(
              new Leaf(place, value),
              leaf -> new Holders(zerosAreValues || !LegacyValues.isZero(value))));
    }
  }

  private void joinBestFirst() {
    List<Candidate> all = new ArrayList<>();
    newLeaves.forEach((next, leaves) -> all.addAll(candidates(next, leaves)));
    all.sort(Comparator.comparingDouble(Candidate::score).reversed());
    for (Candidate candidate : all) {
      if (matching.isOldFree(candidate.old()) && matching.isNewFree(candidate.next())) {
        matching.join(candidate.old(), candidate.next());
      }
    }
  }

  /** A member whose candidates have all gone to others looks further. */
  private void joinTheRest() {
    newLeaves.forEach(
        (next, leaves) -> {
          if (matching.isNewFree(next)) {
            candidates(next, leaves).stream()
                .max(Comparator.comparingDouble(Candidate::score))
                .ifPresent(best -> matching.join(best.old(), next));
          }
        });
  }

  private List<Candidate> candidates(int next, List<Holders> leaves) {
    Set<Integer> found = new LinkedHashSet<>();
    for (Holders leaf : leaves) {
      Iterator<Integer> others = leaf.free.iterator();
      while (leaf.telling && found.size() < MOST_CANDIDATES && others.hasNext()) {
        int old = others.next();
        if (matching.isOldFree(old)) {
          found.add(old);
        } else {
          others.remove();
        }
      }
    }
    List<Candidate> scored = new ArrayList<>();
    for (int old : found) {
      Set<Holders> theirs = oldLeaves.getOrDefault(old, Set.of());
      double score = 0;
      for (Holders leaf : leaves) {
        score += theirs.contains(leaf) ? leaf.weight() : 0;
      }
      scored.add(new Candidate(old, next, score));
    }
    return scored;
  }
}
