package dev.tenon.client.internal.hcl;

import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A name and static steps, such as {@code aws_subnet.a["x"].id}; also its {@code toString}. */
public record Traversal(String root, List<Step> steps, SourceRange range) {
  public Traversal {
    steps = List.copyOf(steps);
  }

  /** One step after the root. */
  public sealed interface Step {
    SourceRange range();
  }

  /** {@code .name} */
  public record Attribute(String name, SourceRange range) implements Step {}

  /** {@code [key]}, where the key is a literal. */
  public record Index(Value key, SourceRange range) implements Step {}

  /** {@code [*]}. Only {@link Expressions#pattern} yields it. */
  public record Every(SourceRange range) implements Step {}

  /** The name in the step at {@code position}; null if that is an index or is not there. */
  public @Nullable String attributeAt(int position) {
    return position < steps.size() && steps.get(position) instanceof Attribute attribute
        ? attribute.name()
        : null;
  }

  /** The key in the step at {@code position}; null if that is an attribute or is not there. */
  public @Nullable Value keyAt(int position) {
    return position < steps.size() && steps.get(position) instanceof Index index
        ? index.key()
        : null;
  }

  /** The root and the first {@code count} steps. */
  public Traversal prefix(int count) {
    int end =
        count == 0
            ? Math.min(range.end(), range.start() + root.length())
            : steps.get(count - 1).range().end();
    return new Traversal(
        root, steps.subList(0, count), new SourceRange(range.file(), range.start(), end));
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(root);
    for (Step step : steps) {
      if (step instanceof Attribute attribute) {
        text.append('.').append(attribute.name());
      } else {
        text.append('[').append(step instanceof Index index ? index.key() : "*").append(']');
      }
    }
    return text.toString();
  }
}
