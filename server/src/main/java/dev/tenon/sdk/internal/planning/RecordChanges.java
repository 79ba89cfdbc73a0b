package dev.tenon.sdk.internal.planning;

import com.google.common.collect.ImmutableSet;
import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.lifecycle.Problem;
import dev.tenon.proto.internal.lifecycle.ResultConsistency;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.sdk.Changes;
import dev.tenon.sdk.Proposal;
import dev.tenon.sdk.internal.binding.Encoder;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.NestedRecords;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares two of the author's records by the rules that plans follow. */
public final class RecordChanges<T extends Record> implements Changes<T> {
  private record Paired<M>(
      List<M> added, List<M> removed, List<Pair<M>> kept, List<Pair<M>> changed)
      implements Members<M> {}

  private final RecordSchema shape;
  private final T prior;
  private final T planned;
  private final Set<String> names;

  /** The records are of the class of {@code whole}, or of one that is nested in it. */
  public RecordChanges(RecordSchema whole, T prior, T planned) {
    shape =
        shapeOf(whole, planned.getClass())
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        planned.getClass().getSimpleName()
                            + " is no part of "
                            + whole.javaClass().getSimpleName()));
    this.prior = prior;
    this.planned = planned;
    names = differences(shape, prior, planned);
  }

  /** The shape of a record's class, if it is this one or is nested in it. */
  public static Optional<RecordSchema> shapeOf(RecordSchema whole, Class<?> record) {
    return whole.javaClass().equals(record)
        ? Optional.of(whole)
        : nestsIn(whole)
            .map(NestedRecords::shape)
            .filter(it -> it.javaClass().equals(record))
            .findFirst();
  }

  private static Stream<NestedRecords> nestsIn(RecordSchema shape) {
    return shape.members().stream()
        .flatMap(member -> Stream.ofNullable(member.nest()))
        .flatMap(nest -> Stream.concat(Stream.of(nest), nestsIn(nest.shape())));
  }

  @Override
  public boolean has(Proposal.Component<T, ?> component) {
    return Components.members(shape, component).stream()
        .map(Member::name)
        .anyMatch(names::contains);
  }

  @Override
  public Set<String> names() {
    return names;
  }

  @Override
  public <M> Members<M> members(Function<T, ? extends Collection<M>> collection) {
    Collection<M> before = collection.apply(prior);
    Collection<M> after = collection.apply(planned);
    List<M> olds = new ArrayList<>(before);
    List<M> news = new ArrayList<>(after);
    int[] partners = partners(olds, news, after instanceof Set<?>);
    List<M> added = new ArrayList<>();
    List<Pair<M>> kept = new ArrayList<>();
    BitSet stays = new BitSet();
    for (int i = 0; i < news.size(); i++) {
      if (partners[i] < 0) {
        added.add(news.get(i));
      } else {
        stays.set(partners[i]);
        kept.add(new Pair<>(olds.get(partners[i]), news.get(i)));
      }
    }
    return new Paired<>(
        List.copyOf(added),
        IntStream.range(0, olds.size()).filter(i -> !stays.get(i)).mapToObj(olds::get).toList(),
        List.copyOf(kept),
        kept.stream().filter(pair -> differ(pair.prior(), pair.planned())).toList());
  }

  /** For each new member the position of its old one, or -1. */
  private int[] partners(List<?> olds, List<?> news, boolean isSet) {
    Optional<NestedRecords> holder =
        nestsIn(shape)
            .filter(nest -> !nest.isSingle() && nest.isSet() == isSet)
            .filter(
                nest ->
                    Stream.concat(olds.stream(), news.stream())
                        .allMatch(nest.shape().javaClass()::isInstance))
            .findFirst();
    if (holder.isPresent() && isSet) {
      return asInPlan(holder.get(), olds, news);
    }
    if (holder.isPresent()) {
      return IntStream.range(0, news.size()).map(i -> i < olds.size() ? i : -1).toArray();
    }
    Map<Object, Deque<Integer>> free = new HashMap<>();
    for (int i = 0; i < olds.size(); i++) {
      free.computeIfAbsent(identity(olds.get(i)), same -> new ArrayDeque<>()).add(i);
    }
    return news.stream()
        .map(one -> free.getOrDefault(identity(one), new ArrayDeque<>()))
        .mapToInt(equal -> equal.isEmpty() ? -1 : equal.remove())
        .toArray();
  }

  private static Object identity(Object member) {
    if (member instanceof byte[] bytes) {
      return ByteBuffer.wrap(bytes);
    }
    return member instanceof Map.Entry<?, ?> entry ? entry.getKey() : member;
  }

  private static int[] asInPlan(NestedRecords nest, List<?> olds, List<?> news) {
    RecordSchema inner = nest.shape();
    List<Value> before = olds.stream().map(one -> Parts.unknownAsNull(encode(inner, one))).toList();
    List<Value> after = news.stream().map(one -> encode(inner, one)).toList();
    Map<Value, Integer> positions = new HashMap<>();

    for (int i = 0; i < before.size(); i++) {
      positions.put(before.get(i), i);
    }
    Value set = Value.set(inner.type(), after);
    NestedRecords.Partners partners = nest.inFull(set, Value.set(inner.type(), before));
    Map<Value, Integer> found = new HashMap<>();
    Parts.forEach(
        set, (step, one) -> found.put(one, positions.getOrDefault(partners.of(step, one), -1)));
    return after.stream().mapToInt(one -> found.getOrDefault(one, -1)).toArray();
  }

  private boolean differ(Object before, Object after) {
    if (before instanceof Map.Entry<?, ?> old && after instanceof Map.Entry<?, ?> entry) {
      return differ(old.getValue(), entry.getValue());
    }
    return shapeOf(shape, after.getClass())
        .filter(inner -> inner.javaClass().isInstance(before))
        .map(inner -> !differences(inner, before, after).isEmpty())
        .orElseGet(() -> !Objects.deepEquals(before, after));
  }

  /**
   * What is the same is what {@code prior} could be the result of, if {@code planned} is a plan.
   */
  private static Set<String> differences(RecordSchema shape, Object prior, Object planned) {
    Value before = encode(shape, prior);
    Value after =
        shape.map(
            encode(shape, planned),
            (member, value) ->
                member.meansTheSame(member.in(before), value) ? member.in(before) : value);
    List<Problem> problems = ResultConsistency.check(shape.block(), after, before);
    return shape.members().stream()
        .map(Member::name)
        .filter(name -> problems.stream().anyMatch(it -> it.path().startsWith(Path.of(name))))
        .collect(ImmutableSet.toImmutableSet());
  }

  /**
   * For a record that the author hands over, where a part that does not fit is a wrong argument.
   */
  public static Value encode(RecordSchema shape, Object record) {
    Encoder encoder = new Encoder();
    Value value = encoder.encode(shape, record, Path.ROOT);
    if (!encoder.problems().isEmpty()) {
      throw new IllegalArgumentException(encoder.problems().get(0).toString());
    }
    return value;
  }
}
