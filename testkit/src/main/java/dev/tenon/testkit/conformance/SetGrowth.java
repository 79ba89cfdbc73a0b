package dev.tenon.testkit.conformance;

import static java.util.Objects.requireNonNull;

import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Two accepted configurations, of which the second has one more member in a set. */
record SetGrowth(Value before, Value after) {
  /**
   * One of the two is {@code config}. Empty if no other member is found that the provider takes.
   */
  static Optional<SetGrowth> find(Probe probe, ArgumentPosition set, Value config) {
    List<Value> members = Members.of(set.in(config));
    if (members.size() > Math.max(1, requireNonNull(set.nested()).minItems())) {
      Value fewer = withMembers(set, config, members.subList(1, members.size()));
      if (probe.validate(fewer).accepted()) {
        return Optional.of(new SetGrowth(fewer, config));
      }
    }
    int most = requireNonNull(set.nested()).maxItems();
    if (members.isEmpty() || (most > 0 && members.size() >= most)) {
      return Optional.empty();
    }
    // Each is tried only if those before it are refused.
    Stream<Supplier<List<Value>>> sources =
        Stream.concat(
            Stream.of(
                () -> set.plain(members.size()).elements(),
                () ->
                    probe.samples().stream()
                        .flatMap(it -> Members.of(set.in(it)).stream())
                        .toList()),
            ArgumentPosition.inside(set, requireNonNull(set.nested()).block()).stream()
                .filter(inner -> inner.type().isPrimitive())
                .map(inner -> () -> Members.of(set.in(varied(probe, inner, config)))));
    return sources
        .flatMap(source -> source.get().stream())
        .filter(member -> !members.contains(member))
        .map(
            member ->
                withMembers(
                    set, config, Stream.concat(members.stream(), Stream.of(member)).toList()))
        .filter(grown -> probe.validate(grown).accepted())
        .findFirst()
        .map(grown -> new SetGrowth(config, grown));
  }

  /** The configuration with another value at this place in the first member. */
  private static Value varied(Probe probe, ArgumentPosition inner, Value config) {
    Value old = inner.in(config);
    return Baseline.repair(
        probe.subject(),
        inner.put(config, inner.plain(1)),
        it -> inner.isWrittenIn(it) && !inner.in(it).equals(old),
        probe::validate);
  }

  private static Value withMembers(ArgumentPosition set, Value config, List<Value> members) {
    return set.put(config, Parts.withElements(set.in(config), members));
  }
}
