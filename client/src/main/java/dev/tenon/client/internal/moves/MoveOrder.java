package dev.tenon.client.internal.moves;

import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Orders moves. One runs after those that bring objects to its source, or bring the module that it
 * works in; and a module or resource leaves only after the moves inside it.
 */
final class MoveOrder {
  private final List<Move> moves;
  private final Index sources = new Index();
  private final Index destinations = new Index();
  private final List<Set<Integer>> earlier = new ArrayList<>();

  private MoveOrder(List<Move> moves) {
    this.moves = moves;
  }

  /** Throws {@code DiagnosticException} for a cycle. */
  static List<Move> sort(List<Move> moves) {
    MoveOrder order = new MoveOrder(moves);
    order.link();
    return order.sorted();
  }

  private void link() {
    for (int i = 0; i < moves.size(); i++) {
      sources.add(moves.get(i).from(), i);
      destinations.add(moves.get(i).to(), i);
      earlier.add(new HashSet<>());
    }
    for (int i = 0; i < moves.size(); i++) {
      Move move = moves.get(i);
      for (int other : destinations.around(move.from())) {
        if (!moves.get(other).to().isNarrowerThan(move.from())) {
          earlier.get(i).add(other);
        }
      }
      for (int other : destinations.around(move.to())) {
        if (move.to().isNarrowerThan(moves.get(other).to())) {
          earlier.get(i).add(other);
        }
      }
    }
    for (int i = 0; i < moves.size(); i++) {
      linkEnclosingSources(i, moves.get(i).from());
      linkEnclosingSources(i, moves.get(i).to());
    }
  }

  private void linkEnclosingSources(int inner, Endpoint end) {
    for (int outer : sources.around(end)) {
      // A move in a module that only changes its key works equally well before or after that.
      boolean settled = moves.get(outer).changesOnlyKeys() && earlier.get(inner).contains(outer);
      if (!settled && end.isNarrowerThan(moves.get(outer).from())) {
        earlier.get(outer).add(inner);
      }
    }
  }

  private List<Move> sorted() {
    List<List<Integer>> later =
        Stream.<List<Integer>>generate(ArrayList::new).limit(moves.size()).toList();
    Deque<Integer> ready = new ArrayDeque<>();
    for (int i = 0; i < moves.size(); i++) {
      earlier.get(i).remove(i);
      for (int other : earlier.get(i)) {
        later.get(other).add(i);
      }
      if (earlier.get(i).isEmpty()) {
        ready.add(i);
      }
    }
    List<Move> sorted = new ArrayList<>();
    while (!ready.isEmpty()) {
      int next = ready.remove();
      sorted.add(moves.get(next));
      for (int waiting : later.get(next)) {
        if (earlier.get(waiting).remove(next) && earlier.get(waiting).isEmpty()) {
          ready.add(waiting);
        }
      }
    }
    if (sorted.size() < moves.size()) {
      throw cycle();
    }
    return sorted;
  }

  /** Every move that is left waits for another that is left, so following them finds a cycle. */
  private DiagnosticException cycle() {
    int at =
        IntStream.range(0, moves.size()).filter(i -> !earlier.get(i).isEmpty()).min().orElseThrow();
    Set<Integer> seen = new LinkedHashSet<>();
    while (seen.add(at)) {
      at = Collections.min(earlier.get(at));
    }
    int first = at;
    String lines =
        seen.stream()
            .dropWhile(i -> i != first)
            .sorted()
            .map(i -> moves.get(i).block())
            .map(block -> "\n  - " + block.range() + ": " + block.from() + " -> " + block.to())
            .collect(Collectors.joining());
    return Diagnostic.error(
            "Cyclic dependency in move statements",
            "These moves lead in a circle, so the objects have no final address:" + lines)
        .at(moves.get(first).block().range())
        .exception();
  }

  /** Finds ends by name and last key, so that thousands of moves need not all be compared. */
  private static final class Index {
    private record Entry(Endpoint end, int move) {}

    private final Map<List<String>, Map<Optional<InstanceKey>, List<Entry>>> entries =
        new HashMap<>();

    void add(Endpoint end, int move) {
      entries
          .computeIfAbsent(end.names(), names -> new HashMap<>())
          .computeIfAbsent(end.lastKey(), key -> new ArrayList<>())
          .add(new Entry(end, move));
    }

    /** The moves whose end overlaps this one and is no longer. */
    List<Integer> around(Endpoint end) {
      List<Integer> found = new ArrayList<>();
      for (int length = 1; length <= end.names().size(); length++) {
        Map<Optional<InstanceKey>, List<Entry>> byKey =
            entries.getOrDefault(end.names().subList(0, length), Map.of());
        Optional<InstanceKey> key = end.keys().get(length - 1);
        Collection<Optional<InstanceKey>> keys =
            key.isEmpty() ? byKey.keySet() : List.of(key, Optional.empty());
        keys.stream()
            .flatMap(each -> byKey.getOrDefault(each, List.of()).stream())
            .filter(entry -> entry.end().keysOverlap(end))
            .forEach(entry -> found.add(entry.move()));
      }
      return found;
    }
  }
}
