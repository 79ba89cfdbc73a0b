package dev.tenon.testkit.conformance;

import static java.util.Objects.requireNonNull;

import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.wire.Rpc;
import dev.tenon.testkit.conformance.internal.Rule;
import dev.tenon.testkit.internal.ProviderInstance;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses which of a provider's types get generated values, and puts the rules to them. */
final class OfflineChecks {
  private static final int SAMPLED_RESOURCES = 16;
  private static final int SAMPLED_OTHERS = 6;
  private static final int SAMPLED_FUNCTIONS = 20;

  /** After so many, an unconfigured provider is taken to need its settings for any plan. */
  private static final int CRASHES_FOR_WANT_OF_SETTINGS = 3;

  private final Session session;
  private final RuleTally ledger;
  private final Options options;
  private final @Nullable Samples samples;
  private final Set<Kind> sentUnusualMessages = EnumSet.noneOf(Kind.class);
  private int crashes;

  OfflineChecks(Session session, RuleTally ledger, Options options, @Nullable Samples samples) {
    this.samples = samples;
    this.session = session;
    this.ledger = ledger;
    this.options = options;
  }

  void run(SchemaChecks.Sound sound) {
    if (ProviderInstance.isOnTheSdk(session.schema()) && !session.isConfigured()) {
      ledger.skipUnlessBroken(
          PlanChecks.RULES_FOR_HOOKS, "its plan hooks do not run without settings or samples");
    }
    for (Subject subject : choose(sound.subjects())) {
      List<Value> given = samples == null ? List.of() : samples.configsOf(subject);
      Probe probe = new Probe(subject, session, ledger, options, given);
      new ValidationChecks(probe, session).run();
      Kind kind = subject.kind();
      if (kind != null) {
        MessageChecks messages = new MessageChecks(probe, session, ledger);
        if (sentUnusualMessages.add(kind)) {
          messages.run();
        }
        messages.runOnce();
      }
      if (kind == Kind.RESOURCE && ledger.wantsAny(PlanChecks.RULES)) {
        plan(probe);
      }
    }
    List<String> functions = sound.functions().keySet().stream().filter(options::covers).toList();
    for (String name : sample("function", functions, SAMPLED_FUNCTIONS)) {
      new FunctionChecks(name, requireNonNull(sound.functions().get(name)), session, ledger)
          .run(options.random(name));
    }
    Answer<Void> stopped = session.ask(Session.telling(ProviderService::stop));
    ledger.record(
        Rule.STOP_ANSWERS, Suite.PROVIDER, Verdict.of(stopped.accepted(), Rpc.STOP, stopped));
  }

  private List<Subject> choose(List<Subject> all) {
    List<Subject> covered = all.stream().filter(it -> options.covers(it.name())).toList();
    List<Subject> chosen =
        new ArrayList<>(covered.stream().filter(it -> it.kind() == null).toList());
    for (Kind kind : Kind.values()) {
      chosen.addAll(
          sample(
              kind.noun(),
              covered.stream().filter(it -> it.kind() == kind).toList(),
              kind == Kind.RESOURCE ? SAMPLED_RESOURCES : SAMPLED_OTHERS));
    }
    return chosen;
  }

  private <T> List<T> sample(String noun, List<T> all, int limit) {
    List<T> some = options.types().isEmpty() ? options.sample(noun, all, limit) : all;
    if (some.size() < all.size()) {
      ledger.note("Values went to " + some.size() + " of " + all.size() + " " + noun + "s.");
    }
    return some;
  }

  /** No host plans before it configures, so a provider may rely on having a client by then. */
  private void plan(Probe probe) {
    boolean ready =
        session.isConfigured() || session.schema().provider().block().type().attributes().isEmpty();
    if (!probe.validate(probe.base()).accepted()) {
      ledger.note(
          "No configuration of " + probe.subject().name() + " was accepted, so none was planned.");
    } else if (ready || (crashes < CRASHES_FOR_WANT_OF_SETTINGS && probe.plans(probe.base()))) {
      new PlanChecks(probe, session, ready).run();
    } else {
      if (crashes < CRASHES_FOR_WANT_OF_SETTINGS && probe.plan(probe.base()).broke()) {
        crashes++;
      }
      ledger.note(
          "Some resource types were not planned, as the provider needs its settings for that.");
      ledger.skip(PlanChecks.RULES, "it needs its settings to plan");
    }
  }
}
