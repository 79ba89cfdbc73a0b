package dev.tenon.testkit.conformance;

/**
 * How a provider broke a rule.
 *
 * @param subject the type, function or part of the provider
 * @param input the smallest input that was found to break the rule
 * @param reply what the provider did
 * @param expected what it should have done
 */
public record Counterexample(String subject, String input, String reply, String expected) {
  @Override
  public String toString() {
    return subject + row("input:", input) + row("reply:", reply) + row("expected:", expected);
  }

  private static String row(String label, String text) {
    return "\n  %-9s %s".formatted(label, text.strip().replace("\n", "\n" + " ".repeat(12)));
  }
}
