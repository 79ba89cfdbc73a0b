package dev.tenon.sdk.internal.planning;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.tenon.proto.internal.lifecycle.PlanValidity;
import dev.tenon.proto.internal.lifecycle.Problem;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Proposal;
import dev.tenon.sdk.Setting;
import dev.tenon.sdk.internal.binding.Decoder;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.MemberTrait;
import dev.tenon.sdk.internal.binding.NestedRecords;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A plan that the author's hook is adjusting. */
public final class OpenProposal implements Proposal<Record> {
  private final RecordSchema shape;
  private final Value prior;
  private final Value config;
  private final Set<Member> settled = new HashSet<>();
  private final Set<Member> replacing = new LinkedHashSet<>();
  private final Set<String> touched = new HashSet<>();
  private final List<Problem> problems = new ArrayList<>();
  private Value planned;

  public OpenProposal(RecordSchema shape, Value prior, Value config, Value planned) {
    this.shape = shape;
    this.prior = prior;
    this.config = config;
    this.planned = planned;
  }

  @Override
  public Optional<Record> prior() {
    return prior.isPresent() ? Optional.of((Record) Decoder.prior(shape, prior)) : Optional.empty();
  }

  @Override
  public Optional<Record> planned() {
    return config.isWhollyKnown()
        ? Optional.of((Record) Decoder.planned(shape, planned, config))
        : Optional.empty();
  }

  @Override
  public <V> Setting<V> config(Component<Record, V> component) {
    return setting(component, config);
  }

  /** One component of an object of this shape. */
  @SuppressWarnings("unchecked") // The member's codec was read from the accessor's own type.
  public <V> Setting<V> setting(Component<?, V> component, Value object) {
    Member member = Components.member(shape, component);
    Value written = member.in(object);
    if (!written.isWhollyKnown()) {
      return new Setting.Unknown<>();
    }
    return written.isNull()
        ? new Setting.Omitted<>()
        : new Setting.Known<>((V) Decoder.decode(member.codec(), written));
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // It is equal to Computed.unchanged().
  public <V> void set(Component<Record, V> component, V value) {
    if (value == Computed.unknown()) {
      setUnknown(component);
      return;
    }
    Member member = Components.member(shape, component);
    boolean holdsComputed = member.nest() != null && member.in(config).isPresent();
    if (claim(member) || holdsComputed) {
      HandlerResult outcome = HandlerResult.ofProposal(shape, planned, member, value);
      problems.addAll(outcome.problems());
      noteInner(member, List.of(planned), List.of(outcome.value()), member.name());
      planned = outcome.value();
      settled.add(member);
    }
  }

  @Override
  public void setUnknown(Component<Record, ?> component) {
    Member member = Components.member(shape, component);
    if (claim(member)) {
      planned = Parts.update(planned, Path.of(member.name()), old -> Planner.unknown(member));
      settled.add(member);
    }
  }

  @Override
  public void requireReplace(Component<Record, ?> component) {
    replacing.addAll(Components.members(shape, component));
  }

  /** The plan as the hook left it, with what follows from its changes. */
  public Value finish(Planner planner) {
    if (settled.isEmpty()) {
      return planned;
    }
    problems.addAll(PlanValidity.check(shape.block(), prior, config, planned));
    return planner.afterChanges(shape, prior, config, planned, settled);
  }

  /** The computed members that the hook has set or tried to, as dotted names. */
  public Set<String> touched() {
    return touched;
  }

  public Set<Member> replacing() {
    return replacing;
  }

  public List<Problem> problems() {
    return problems;
  }

  /** Notes that the hook sets it, and says whether it is the provider's to decide this time. */
  private boolean claim(Member member) {
    if (!member.has(MemberTrait.COMPUTED) && member.nest() == null) {
      throw new IllegalArgumentException(
          member + " is not a Computed or an OptionalComputed, so a plan cannot set it");
    }
    if (member.has(MemberTrait.COMPUTED)) {
      touched.add(member.name());
    }
    return member.has(MemberTrait.COMPUTED) && member.in(config).isNull();
  }

  /** A hook hands back all of a nested record, so only what differs is of its making. */
  private void noteInner(Member outer, List<Value> before, List<Value> after, String name) {
    NestedRecords nest = outer.nest();
    if (nest == null) {
      return;
    }
    List<Value> olds = records(outer, nest, before);
    List<Value> news = records(outer, nest, after);
    for (Member member : nest.shape().members()) {
      String inner = name + "." + member.name();
      if (member.has(MemberTrait.COMPUTED) && !values(member, olds).equals(values(member, news))) {
        touched.add(inner);
      }
      noteInner(member, olds, news, inner);
    }
  }

  private static List<Value> records(Member member, NestedRecords nest, List<Value> holders) {
    List<Value> records = new ArrayList<>();
    for (Value holder : holders) {
      if (nest.isSingle()) {
        records.add(member.in(holder));
      } else {
        Parts.forEach(member.in(holder), (step, one) -> records.add(one));
      }
    }
    return records;
  }

  private static Multiset<Value> values(Member member, List<Value> records) {
    return HashMultiset.create(records.stream().map(member::in).toList());
  }
}
