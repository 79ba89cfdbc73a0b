package dev.tenon.testkit.conformance;

import dev.tenon.testkit.conformance.internal.Rule;

/** What most often mends a provider that breaks a rule. */
final class Cures {
  private Cures() {}

  /** Empty if the rule's expectation says it all. */
  static String of(Rule rule) {
    return switch (rule) {
      case VALIDATE_ANSWERS, VALIDATE_NULL, VALIDATE_ZERO ->
          "Refuse such a value with an error. On Tenon's SDK, a Validator calls findings.error, and"
              + " does not see what @Size or @Matches has refused.";
      case FUNCTION_ANSWERS, PLAN_ANSWERS, IMPORT_MISSING ->
          "Refuse such input with an error. On Tenon's SDK, throw a ProviderException: any other"
              + " exception is a crash.";
      case UNKNOWN_PLANNED ->
          "Plan as unknown whatever follows from an unknown. On Tenon's SDK, Proposal.planned() is"
              + " empty then: use Proposal.config and setUnknown.";
      case SET_KEEPS_COMPUTED ->
          "Pair each member with its prior one. On Tenon's SDK, mark what identifies it with @Key.";
      case APPLY_MATCHES_PLAN ->
          "Plan as unknown a computed value that an update changes: on Tenon's SDK, mark it"
              + " @ChangesOnUpdate. If the service fills in an omitted argument, give it a @Default"
              + " or make it OptionalComputed.";
      case EMPTY_PLAN_AFTER_APPLY ->
          "Have create and update send each argument, and clear one that is no longer set. If the"
              + " service only respells it, give it semantic equality.";
      case READ_SEES_DRIFT ->
          "Have read return what the service has, not the prior state. List what the service never"
              + " gives back in import_ignore.";
      case UPGRADE_KEEPS_VALUES -> "Correct the upgrade step that converts this attribute.";
      case DELETE_IDEMPOTENT ->
          "Have delete take the service's \"not found\" for success, as DROP ... IF EXISTS does.";
      default -> "";
    };
  }
}
