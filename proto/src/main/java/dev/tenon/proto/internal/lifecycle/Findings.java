package dev.tenon.proto.internal.lifecycle;

import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects problems, and keeps secrets out of them. */
final class Findings {
  private static final int LONGEST_VALUE = 200;

  private final Set<Problem> problems = new LinkedHashSet<>();

  /**
   * Where a check stands. Once it is {@code secret}, values go unshown and the path stops growing,
   * since a map's keys are secret too.
   */
  record Place(Path path, boolean secret) {
    static final Place ROOT = new Place(Path.ROOT, false);

    Place then(Path.Step step) {
      return secret ? this : new Place(path.then(step), false);
    }

    /** This place, made secret if one of the values that stand here is marked. */
    Place holding(Value... values) {
      for (Value value : values) {
        if (Marks.isSecret(value)) {
          return new Place(path, true);
        }
      }
      return this;
    }
  }

  void add(Place place, String message) {
    problems.add(new Problem(place.path(), message));
  }

  /**
   * Says that {@code found} is not {@code wanted}, which {@code source} (such as "the plan") has.
   */
  void addMismatch(Place place, Value found, String source, Value wanted) {
    if (place.secret() || Marks.holdsSecret(found) || Marks.holdsSecret(wanted)) {
      add(place, "the value, which is sensitive, differs from what " + source + " has");
    } else {
      add(place, "the value is " + brief(found) + ", but " + source + " has " + brief(wanted));
    }
  }

  List<Problem> list() {
    return List.copyOf(problems);
  }

  private static String brief(Value value) {
    String text = Quoting.printable(value.toString());
    return text.length() > LONGEST_VALUE ? text.substring(0, LONGEST_VALUE) + "..." : text;
  }
}
