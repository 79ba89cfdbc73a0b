package dev.tenon.client.internal.config.paths;

import dev.tenon.client.internal.config.PathPattern;
import dev.tenon.proto.internal.lifecycle.SetPairing;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Mark;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Finds the parts of a value that a pattern names, null and unknown ones included. It errs on the
 * side of secrecy: an unknown that may turn out to hold such a part matches as a whole, and a
 * member whose key is unknown matches every key.
 */
public final class PatternMatches {
  private PatternMatches() {}

  /** Marks stay on the parts, also inside the members of a set. */
  public static Value mark(Value value, Block schema, PathPattern pattern, Mark mark) {
    return visit(
        value, Shape.of(schema), pattern.steps(), Path.ROOT, (path, part) -> part.mark(mark));
  }

  public static List<Path> paths(Value value, Block schema, PathPattern pattern) {
    List<Path> paths = new ArrayList<>();
    visit(
        value,
        Shape.of(schema),
        pattern.steps(),
        Path.ROOT,
        (path, part) -> {
          paths.add(path);
          return part;
        });
    return paths;
  }

  private static Value visit(
      Value value,
      Shape shape,
      List<PathPattern.Step> steps,
      Path path,
      BiFunction<Path, Value, Value> atMatch) {
    if (steps.isEmpty() || !value.isKnown()) {
      return atMatch.apply(path, value);
    }
    List<PathPattern.Step> rest = steps.subList(1, steps.size());
    return Parts.map(
        value,
        (at, part) ->
            matches(steps.get(0), at, shape)
                ? visit(part, shape.inside(Parts.nameOf(at)), rest, path.then(at), atMatch)
                : part);
  }

  private static boolean matches(PathPattern.Step step, Path.Step at, Shape shape) {
    if (at instanceof Path.Member member) {
      return shape.picks(step, member.value())
          || SetPairing.key(shape.keys(), member.value()).isEmpty();
    }
    if (step instanceof PathPattern.Index index) {
      return at.equals(new Path.Index(index.index()));
    }
    String name = Shape.nameOf(step);
    return name == null || name.equals(Parts.nameOf(at));
  }
}
