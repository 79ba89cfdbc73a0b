package dev.tenon.client.internal.plan;

import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.state.CheckResult;
import dev.tenon.client.internal.state.State;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.stream.Collectors;

/**
 * The outcome of planning.
 *
 * @param changes in the order of their addresses: every managed object that was looked at, those
 *     with nothing to do included, and the data sources that are put off to apply
 * @param drift what refresh found to have changed or vanished; in a refresh-only plan, moves too
 * @param priorState the state after moves, imports and refresh, with the stored lineage and serial
 * @param variables the root module's variables, as given or by default, but for those withheld
 * @param withheldVariables the ephemeral and unstored variables that were given, which applying a
 *     saved plan takes again
 * @param relevantAttributes what the configuration of changing objects and outputs refers to
 * @param explanations of the changes that others bring about
 * @param steps all that an apply does, and in which order
 * @param deferred what is left to a later round, in the order of the addresses
 * @param unread how many objects {@code -minimal-refresh} took as they are stored
 * @param errored whether planning failed, so that this is only part of a plan
 */
public record Plan(
    PlanOptions options,
    List<ResourceChange> changes,
    List<ResourceChange> drift,
    List<OutputChange> outputs,
    State priorState,
    SortedMap<String, Value> variables,
    SortedSet<String> withheldVariables,
    List<CheckResult> checks,
    List<RelevantAttribute> relevantAttributes,
    Map<ResourceInstance, Explanation> explanations,
    Instant timestamp,
    Steps steps,
    List<DeferredWork> deferred,
    int unread,
    boolean errored) {

  /** An attribute of an instance or, with no key, of every instance of a resource. */
  public record RelevantAttribute(ResourceInstance resource, Path path) {}

  public Plan withSteps(Steps other) {
    return with(other, errored);
  }

  /** The same as a plan that cannot be applied. */
  public Plan asErrored() {
    return with(Steps.NONE, true);
  }

  private Plan with(Steps other, boolean hasErrors) {
    return new Plan(
        options,
        changes,
        drift,
        outputs,
        priorState,
        variables,
        withheldVariables,
        checks,
        relevantAttributes,
        explanations,
        timestamp,
        other,
        deferred,
        unread,
        hasErrors);
  }

  /** The end of an old object that is left over needs none. */
  public Explanation explanationOf(ResourceChange change) {
    return change.address().isDeposed()
        ? Explanation.OWN
        : explanations.getOrDefault(change.instance(), Explanation.OWN);
  }

  public PlanMode mode() {
    return options.mode();
  }

  /** The objects whose destroy, or whose predecessor's, waits for a later round. */
  public Set<ObjectAddress> deferredDestroys() {
    return deferred.stream()
        .filter(DeferredWork::onlyDestroy)
        .map(DeferredWork::object)
        .collect(Collectors.toSet());
  }

  public boolean isComplete() {
    return deferred.isEmpty();
  }

  /** Whether there is work, now or later: what {@code -detailed-exitcode} reports as 2. */
  public boolean hasChanges() {
    return changesObjects()
        || outputs.stream().anyMatch(output -> output.action() != Action.NO_OP)
        || !isComplete();
  }

  /** Whether the next round would defer just the same. */
  public boolean isStuck() {
    return !isComplete() && !changesObjects();
  }

  private boolean changesObjects() {
    return changes.stream().anyMatch(Plan::acts)
        || (mode() == PlanMode.REFRESH_ONLY && !drift.isEmpty());
  }

  private static boolean acts(ResourceChange change) {
    boolean changes =
        change.action() != Action.NO_OP && change.reason() != Reason.READ_BECAUSE_CHECK_NESTED;
    return changes
        || change.moved()
        || change.importing() != null
        || change.reason() == Reason.LIFTS_PROTECTION;
  }
}
