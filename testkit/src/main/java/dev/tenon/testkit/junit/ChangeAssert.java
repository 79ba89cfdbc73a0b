package dev.tenon.testkit.junit;

import dev.tenon.value.Mark;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Assertions on what a plan does to one instance. Paths are those of {@link StateAssert}. */
public final class ChangeAssert {
  private final PlanAssert plan;
  private final String address;
  private final Attributes before;
  private final Attributes after;

  ChangeAssert(PlanAssert plan, String address, Attributes before, Attributes after) {
    this.plan = plan;
    this.address = address;
    this.before = before;
    this.after = after;
  }

  /** Something changes at or within each path, and nothing elsewhere. Turning unknown counts. */
  public ChangeAssert changingOnly(String... paths) {
    List<Difference> found = before.differences(after);
    if (!found.stream().allMatch(it -> Stream.of(paths).anyMatch(it::isWithin))
        || !Stream.of(paths).allMatch(path -> found.stream().anyMatch(it -> it.isWithin(path)))) {
      throw plan.failure(
          address
              + " should change only at "
              + String.join(", ", paths)
              + ", but its changes are:"
              + Difference.list(found));
    }
    return this;
  }

  /** The planned value at a path is known, and is this one. */
  public ChangeAssert with(String path, @Nullable Object expected) {
    after.requireEqual(address, path, expected);
    return this;
  }

  /** The value at a path is known only after the apply. */
  public ChangeAssert withUnknown(String path) {
    after.require(address, path, "unknown", value -> !value.isKnown());
    return this;
  }

  /** The value at a path is sensitive by the provider's schema. */
  public ChangeAssert withSensitive(String path) {
    after.require(address, path, "sensitive", value -> value.marks().contains(Mark.SENSITIVE));
    return this;
  }

  /** Goes on with the rest of the plan. */
  public PlanAssert and() {
    return plan;
  }
}
