package dev.tenon.testkit.conformance;

import static java.util.stream.Collectors.joining;

import dev.tenon.client.internal.render.DiagnosticText;
import dev.tenon.client.internal.render.Style;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.sdk.Provider;
import dev.tenon.testkit.conformance.internal.Rule;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;

/**
 * The conformance suite, set up for one provider. By default it never configures the provider, and
 * creates nothing. Each method but the last two returns a changed copy.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicTest&gt; conforms() {
 *   return Conformance.of(Path.of("terraform-provider-acme")).tests();
 * }
 * </pre>
 */
public final class Conformance {
  private final Candidate candidate;
  private final Options options;

  private Conformance(Candidate candidate, Options options) {
    this.candidate = candidate;
    this.options = options;
  }

  /** For an executable in any language, on protocol 5 or 6. */
  public static Conformance of(Path executable) {
    return new Conformance(Candidate.launched(executable, Path.of(".")), Options.DEFAULT);
  }

  /** For a provider in this JVM. The rules about a provider's process are skipped. */
  public static Conformance of(Provider provider) {
    return new Conformance(Candidate.inProcess(provider), Options.DEFAULT);
  }

  /** Samples and generates with this seed, in place of 0. */
  public Conformance withSeed(long seed) {
    return new Conformance(candidate, options.withSeed(seed));
  }

  /** Tries every type and attribute, where a large provider's are otherwise sampled. */
  public Conformance exhaustive() {
    return new Conformance(candidate, options.withExhaustive(true));
  }

  /** Checks only the rules of these names. */
  public Conformance onlyRules(String... names) {
    return new Conformance(candidate, options.withRules(Rule.named(List.of(names))));
  }

  /** Sends values only to the types and functions of these names. */
  public Conformance onlyTypes(String... names) {
    return new Conformance(candidate, options.withTypes(List.of(names)));
  }

  /** Configures the provider by this file's {@code provider} block. Plans may reach its service. */
  public Conformance withSettings(Path file) {
    return new Conformance(candidate, options.withSettings(file));
  }

  /**
   * Also checks the live rules, which create and delete the real objects that this file has. It
   * serves for {@link #withSettings} too, unless that names another.
   */
  public Conformance live(Path samples) {
    return new Conformance(candidate, options.withSamples(samples));
  }

  /**
   * Checks the provider.
   *
   * @throws IllegalArgumentException if a file or a name that was given is at fault
   */
  public Report run() {
    try {
      return Suite.run(candidate, options);
    } catch (DiagnosticException e) {
      throw new IllegalArgumentException(
          e.diagnostics().stream()
              .map(it -> DiagnosticText.of(it, new Style(false, Style.DEFAULT_WIDTH)))
              .collect(joining()),
          e);
    }
  }

  /** Checks the provider, and gives a test for each rule. One that was not checked is aborted. */
  public Stream<DynamicTest> tests() {
    return run().results().stream()
        .map(result -> DynamicTest.dynamicTest(result.rule(), () -> judge(result)));
  }

  private static void judge(RuleResult result) {
    if (result.status() == RuleResult.Status.FAILED) {
      throw new AssertionError(
          result.counterexamples().stream().map(Counterexample::toString).collect(joining("\n\n")));
    }
    Assumptions.assumeTrue(result.status() == RuleResult.Status.PASSED, result.note());
  }
}
