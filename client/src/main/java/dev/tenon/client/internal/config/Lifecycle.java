package dev.tenon.client.internal.config;

import java.util.List;

/**
 * A resource's {@code lifecycle} block, but for {@code enabled}, which is a {@link Repetition}.
 *
 * @param createBeforeDestroy as written; it also spreads from dependents
 * @param ignoreAllChanges {@code ignore_changes = all}
 */
public record Lifecycle(
    boolean createBeforeDestroy,
    boolean preventDestroy,
    boolean ignoreAllChanges,
    List<PathPattern> ignoreChanges,
    List<PathPattern> noStore,
    List<ReplaceTrigger> replaceTriggeredBy,
    List<Condition> preconditions,
    List<Condition> postconditions) {

  public static final Lifecycle NONE =
      new Lifecycle(false, false, false, List.of(), List.of(), List.of(), List.of(), List.of());
}
