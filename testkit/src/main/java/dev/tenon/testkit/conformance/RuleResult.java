package dev.tenon.testkit.conformance;

import java.util.List;

/**
 * What became of one rule.
 *
 * @param rule its name, as the manual has it
 * @param cases how many inputs it was judged on
 * @param note why it is absent or was skipped, and otherwise ""
 * @param counterexamples some for a rule that failed, and otherwise none
 */
public record RuleResult(
    String rule, Status status, int cases, String note, List<Counterexample> counterexamples) {
  /** Only {@link #FAILED} counts against a provider. */
  public enum Status {
    /** It held in every case. */
    PASSED,
    /** It was broken. */
    FAILED,
    /** The provider does not announce or have what the rule is about. */
    ABSENT,
    /** It was not checked. */
    SKIPPED
  }

  /** Copies the list. */
  public RuleResult {
    counterexamples = List.copyOf(counterexamples);
  }
}
