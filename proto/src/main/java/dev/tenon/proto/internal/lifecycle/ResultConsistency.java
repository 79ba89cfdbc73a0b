package dev.tenon.proto.internal.lifecycle;

import dev.tenon.proto.internal.lifecycle.Findings.Place;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Checks that a later plan, or an applied state, keeps the promises of a plan. */
public final class ResultConsistency {
  private static final String PLAN = "the plan";

  private final Findings findings = new Findings();

  private ResultConsistency() {}

  /**
   * {@code actual} may still have unknowns where {@code planned} has; see {@link #unknownPaths}.
   */
  public static List<Problem> check(Block block, Value planned, Value actual) {
    ResultConsistency consistency = new ResultConsistency();
    if (planned.isKnown() && planned.isNull() != actual.isNull()) {
      return List.of(
          new Problem(
              Path.ROOT,
              planned.isNull()
                  ? "the object exists, but the plan has none"
                  : "the object is absent, but the plan has it"));
    }
    consistency.compare(planned, actual, Place.ROOT);
    if (consistency.findings.list().isEmpty()) {
      return List.of();
    }
    // Marking is slow, and only a message needs it.
    ResultConsistency guarded = new ResultConsistency();
    guarded.compare(
        SchemaValues.markSensitive(block, planned),
        SchemaValues.markSensitive(block, actual),
        Place.ROOT);
    return guarded.findings.list();
  }

  /** The unknown parts of a value, of which an applied state may have none. */
  public static List<Path> unknownPaths(Value value) {
    Set<Path> found = new LinkedHashSet<>();
    collectUnknown(value, Place.ROOT, found);
    return List.copyOf(found);
  }

  private static void collectUnknown(Value value, Place place, Set<Path> found) {
    if (!value.isKnown()) {
      found.add(place.path());
    } else if (!value.isWhollyKnown()) {
      Place here = place.holding(value);
      Parts.forEach(value, (step, part) -> collectUnknown(part, here.then(step), found));
    }
  }

  private void compare(Value planned, Value actual, Place outer) {
    if (planned.equals(actual) || (planned.isNull() && actual.isNull())) {
      return;
    }
    Place place = outer.holding(planned, actual);
    if (!planned.isKnown()) {
      if (!Promises.kept(planned, actual)) {
        findings.add(place, "the value is outside what the plan promised of it");
      }
    } else if (planned.hasEntries() && actual.hasEntries()) {
      entries(planned, actual, place);
    } else if (!planned.hasElements() || !actual.hasElements()) {
      findings.addMismatch(place, actual, PLAN, planned);
    } else if (planned.isSet()) {
      set(planned.elements(), actual.elements(), place);
    } else if (planned.elements().size() != actual.elements().size()) {
      addCount(planned.elements(), actual.elements(), place);
    } else {
      for (int i = 0; i < planned.elements().size(); i++) {
        compare(planned.elements().get(i), actual.elements().get(i), place.then(new Path.Index(i)));
      }
    }
  }

  private void entries(Value planned, Value actual, Place place) {
    Parts.forEach(
        planned,
        (step, promised) -> {
          Value found = Parts.at(actual, step);
          if (found == null) {
            findings.add(place.then(step), "the element is gone, but the plan has it");
          } else {
            compare(promised, found, place.then(step));
          }
        });
    Parts.forEach(
        actual,
        (step, found) -> {
          if (Parts.at(planned, step) == null) {
            findings.add(place.then(step), "the element is new: the plan does not have it");
          }
        });
  }

  private void set(List<Value> planned, List<Value> actual, Place place) {
    if (actual.size() > planned.size()) {
      addCount(planned, actual, place);
      return;
    }
    MemberIndex index = new MemberIndex(actual, (name, part) -> part);
    Set<Value> present = new HashSet<>(actual);
    Set<Value> distinct = new HashSet<>(planned);
    BitSet foreseen = new BitSet();
    for (int i = 0; i < actual.size(); i++) {
      foreseen.set(i, distinct.contains(actual.get(i)));
    }
    for (Value promised : distinct) {
      boolean found = present.contains(promised);
      if (!found || !promised.isWhollyKnown()) {
        for (int i : index.agreeingWith(promised, (name, part) -> part.isWhollyKnown())) {
          if (!(found && foreseen.get(i)) && fits(promised, actual.get(i))) {
            foreseen.set(i);
            found = true;
          }
        }
      }
      if (!found) {
        findings.add(place, "a planned member of the set matches none that it has now");
        return;
      }
    }
    if (foreseen.cardinality() < actual.size()) {
      findings.add(place, "a member of the set matches none that was planned");
    }
  }

  private static boolean fits(Value promised, Value found) {
    ResultConsistency trial = new ResultConsistency();
    trial.compare(promised, found, new Place(Path.ROOT, true));
    return trial.findings.list().isEmpty();
  }

  private void addCount(List<Value> planned, List<Value> actual, Place place) {
    findings.add(
        place, "it has " + actual.size() + " elements, but the plan has " + planned.size());
  }
}
