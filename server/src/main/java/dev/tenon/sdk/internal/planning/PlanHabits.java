package dev.tenon.sdk.internal.planning;

import com.google.common.collect.Sets;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.MemberTrait;
import dev.tenon.sdk.internal.binding.NestedRecords;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How the author's handler has planned one object. It is stored with the object, for the plans in
 * which there is no handler to ask, because the provider's settings are unknown.
 *
 * @param updates false if every change replaces the object
 * @param sets the computed members that the plan hook has set, as dotted names; null if it has not
 *     been seen to run
 */
public record PlanHabits(boolean updates, @Nullable Set<String> sets) {
  /** Of a handler that updates in place and has no hook, as most do. It is not stored. */
  public static final PlanHabits PLAIN = new PlanHabits(true, null);

  public static PlanHabits decode(Value stored) {
    Value sets = Parts.at(stored, Path.of("sets"));
    Set<String> names = null;
    if (sets != null && sets.hasElements()) {
      names =
          sets.elements().stream()
              .filter(name -> name.isPresent() && name.type().equals(Type.STRING))
              .map(Value::asString)
              .collect(Collectors.toSet());
    }
    return new PlanHabits(!Value.of(false).equals(Parts.at(stored, Path.of("updates"))), names);
  }

  public Value encode() {
    Map<String, Value> entries = new HashMap<>(Map.of("updates", Value.of(updates)));
    if (sets != null) {
      entries.put("sets", Value.tuple(sets.stream().sorted().map(Value::of).toList()));
    }
    return Value.object(entries);
  }

  /** With what one more run of the hook has set. */
  public PlanHabits setting(Set<String> more) {
    return new PlanHabits(updates, sets == null ? more : Sets.union(sets, more).immutableCopy());
  }

  /** A plan in which all is unknown that the hook may set once it runs. */
  public Value leaveOpen(RecordSchema shape, Value planned, Value config) {
    return sets == null ? planned : leaveOpen(shape, planned, config, sets, "");
  }

  private static Value leaveOpen(
      RecordSchema shape, Value object, Value config, Set<String> sets, String prefix) {
    return shape.map(
        object,
        (member, value) -> {
          String name = prefix + member.name();
          Value written = member.in(config);
          NestedRecords nest = member.nest();
          if (isStable(member) || !value.isKnown()) {
            return value;
          }
          if (member.has(MemberTrait.COMPUTED) && written.isNull()) {
            Value unknown = value.isNull() ? Value.unknown(value.type()) : Planner.unknown(member);
            return sets.contains(name) ? unknown : value;
          }
          if (nest == null) {
            return value;
          }
          if (nest.isSingle()) {
            return leaveOpen(nest.shape(), value, written, sets, name + ".");
          }
          NestedRecords.Partners configs = nest.inPartial(value, written);
          return Parts.map(
              value,
              (step, one) -> leaveOpen(nest.shape(), one, configs.of(step, one), sets, name + "."));
        });
  }

  /** As an unknown it would replace this object, or those that refer to it. */
  private static boolean isStable(Member member) {
    return member.has(MemberTrait.IDENTITY)
        || member.has(MemberTrait.REPLACES)
        || member.name().equals("id");
  }
}
