package dev.tenon.testkit.conformance;

import static java.util.Objects.requireNonNull;

import dev.tenon.testkit.conformance.RuleResult.Status;
import dev.tenon.testkit.conformance.internal.Rule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What a run has found so far, by rule. */
final class RuleTally {
  /** More would tell the reader little, and a crash costs a launch. */
  private static final int SAMPLED_FAILURES = 3;

  private final Options options;
  private final Map<Rule, Entry> entries = new EnumMap<>(Rule.class);
  private final Set<String> notes = new LinkedHashSet<>();
  private final SeenSecrets secrets = new SeenSecrets();
  private int failures;

  private static final class Entry {
    final Map<String, Counterexample> bySubject = new LinkedHashMap<>();
    int cases;
    boolean fatal;
    boolean cannotPass;
    Status unjudged = Status.SKIPPED;
    String why = "";
  }

  RuleTally(Options options) {
    this.options = options;
    Stream.of(Rule.values()).forEach(rule -> entries.put(rule, new Entry()));
  }

  /** What no report may show. */
  SeenSecrets secrets() {
    return secrets;
  }

  /** Whether more cases of this rule are worth their time. */
  boolean wants(Rule rule) {
    return options.rules().contains(rule)
        && (options.exhaustive() || entry(rule).bySubject.size() < SAMPLED_FAILURES);
  }

  boolean wantsAFirstCase(Rule rule) {
    return wants(rule) && entry(rule).cases == 0;
  }

  boolean wantsAny(Set<Rule> rules) {
    return rules.stream().anyMatch(this::wants);
  }

  void record(Rule rule, String subject, Verdict verdict) {
    Entry entry = entry(rule);
    if (verdict instanceof Verdict.Broken broken) {
      failures++;
      String cure = Cures.of(rule);
      entry.bySubject.putIfAbsent(
          subject,
          new Counterexample(
              Display.text(subject),
              Display.text(secrets.scrub(broken.input())),
              Display.text(secrets.scrub(broken.reply())),
              rule.expectation() + (cure.isEmpty() ? "" : ".\n" + cure)));
    }
    if (verdict instanceof Verdict.Broken || (verdict == Verdict.HOLDS && !entry.cannotPass)) {
      entry.cases++;
    }
  }

  /** A failure that keeps other rules from being checked, so is reported even if not asked for. */
  void fatal(Rule rule, String subject, Verdict.Broken broken) {
    record(rule, subject, broken);
    entry(rule).fatal = true;
  }

  /** Counts repeats too, so that a caller can tell whether a piece of work has found anything. */
  int failures() {
    return failures;
  }

  /** What to report if the rule ends up with no case. The first reason stands. */
  void absent(Rule rule, String why) {
    explain(rule, Status.ABSENT, why);
  }

  void skip(Collection<Rule> rules, String why) {
    rules.forEach(rule -> explain(rule, Status.SKIPPED, why));
  }

  /** For rules that will reach too little of the provider to pass, but may still fail. */
  void skipUnlessBroken(Collection<Rule> rules, String why) {
    skip(rules, why);
    rules.forEach(rule -> entry(rule).cannotPass = true);
  }

  void note(String note) {
    notes.add(note);
  }

  private void explain(Rule rule, Status status, String why) {
    Entry entry = entry(rule);
    if (entry.why.isEmpty()) {
      entry.unjudged = status;
      entry.why = Display.text(why);
    }
  }

  Report report(String provider) {
    skip(entries.keySet(), "no input that it applies to was found");
    List<RuleResult> results = new ArrayList<>();
    entries.forEach(
        (rule, entry) -> {
          if (options.rules().contains(rule) || entry.fatal) {
            Status judged = entry.bySubject.isEmpty() ? Status.PASSED : Status.FAILED;
            results.add(
                new RuleResult(
                    rule.toString(),
                    entry.cases == 0 ? entry.unjudged : judged,
                    entry.cases,
                    entry.cases == 0 ? entry.why : "",
                    List.copyOf(entry.bySubject.values())));
          }
        });
    return new Report(
        provider, options.seed(), results, notes.stream().map(Display::text).toList());
  }

  private Entry entry(Rule rule) {
    return requireNonNull(entries.get(rule));
  }
}
