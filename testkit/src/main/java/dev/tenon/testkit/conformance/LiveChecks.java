package dev.tenon.testkit.conformance;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderCapability;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.wire.Rpc;
import dev.tenon.testkit.conformance.internal.Rule;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** The rules that need a provider's service, put to each of the user's samples. */
record LiveChecks(Session session, RuleTally ledger, Options options) {
  /** Takes the verdicts on one sample. */
  interface Judge {
    /** False if the rule is broken. */
    boolean record(Rule rule, Verdict verdict);
  }

  /** If the JVM is told to end, it waits until the object at hand has been deleted. */
  void run(Samples samples) {
    AtomicBoolean ending = new AtomicBoolean();
    CountDownLatch done = new CountDownLatch(1);
    Thread hook =
        new Thread(
            () -> {
              ending.set(true);
              Uninterruptibles.awaitUninterruptibly(done);
            });
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      for (List<Samples.Sample> life : samples.lives()) {
        if (options.covers(life.get(0).subject().name())) {
          live(life, ending::get);
        }
      }
      for (Samples.Sample sample : samples.lookups()) {
        if (options.covers(sample.subject().name()) && !ending.get()) {
          lookUp(sample);
        }
      }
      for (Samples.OldState state : samples.states()) {
        if (options.covers(state.subject().name())) {
          new UpgradeChecks(session, judge(state.subject()), ledger.secrets()).run(state);
        }
      }
    } finally {
      done.countDown();
      if (!ending.get()) {
        Runtime.getRuntime().removeShutdownHook(hook);
      }
    }
    ledger.skip(Set.of(Rule.UPGRADE_KEEPS_VALUES), "no state block says what to expect");
    ledger.skip(Set.of(Rule.READ_SEES_DRIFT), "no sample updates a readable argument in place");
    ledger.skip(Rule.LIVE, "no sample led to it");
  }

  private void live(List<Samples.Sample> life, BooleanSupplier ending) {
    Subject subject = life.get(0).subject();
    Judge judge = judge(subject);
    int before = ledger.failures();
    new ObjectLifeChecks(new LiveObject(session, subject, List.of(), ledger, judge), judge, ledger)
        .run(life, ending);
    List<Path> unstored = AssumedNoStore.paths(subject.block());
    if (session.schema().has(ProviderCapability.NO_STORE)
        && life.stream().anyMatch(it -> AssumedNoStore.appliesTo(subject.block(), it.config()))
        && ledger.failures() == before) {
      // All went well with the values stored, so whatever fails now fails for want of them.
      Judge without =
          (rule, verdict) ->
              judge.record(
                  rule == Rule.UNSTORED_NOT_ECHOED ? rule : Rule.UNSTORED_NOT_NEEDED, verdict);
      new ObjectLifeChecks(
              new LiveObject(session, subject, unstored, ledger, without), without, ledger)
          .run(life, ending);
    }
  }

  private void lookUp(Samples.Sample sample) {
    Subject subject = sample.subject();
    Judge judge = judge(subject);
    Rule rule = subject.kind() == Kind.EPHEMERAL ? Rule.EPHEMERAL_OPENS : Rule.DATA_SOURCE_READS;
    Requests.Evaluate request =
        new Requests.Evaluate(subject.name(), sample.config(), Context.TENON);
    Answer<Void> valid = session.ask(subject.validating(sample.config()));
    if (!valid.accepted()) {
      judge.record(rule, Verdict.of(false, sample.config(), valid));
    } else if (rule == Rule.DATA_SOURCE_READS) {
      Answer<Value> read = session.ask(provider -> provider.readData(request));
      judge.record(
          rule,
          read.hasResult()
              ? complete(sample, read.result())
              : Verdict.of(false, sample.config(), read));
    } else {
      Answer<Results.Opened> opened = session.ask(provider -> provider.open(request));
      if (opened.hasResult()) {
        judge.record(rule, complete(sample, opened.result().value()));
        renewAndClose(subject.name(), opened.result(), judge);
      } else {
        judge.record(rule, Verdict.of(false, sample.config(), opened));
      }
    }
  }

  private Verdict complete(Samples.Sample sample, Value result) {
    Value shown = ledger.secrets().hide(sample.subject().block(), result);
    boolean holds =
        result.isPresent()
            && result.isWhollyKnown()
            && ArgumentPosition.directlyIn(sample.subject().block()).stream()
                .filter(it -> it.type().isPrimitive() && !it.has(Attribute.Flag.COMPUTED))
                .allMatch(
                    it ->
                        it.in(sample.config()).isNull()
                            || LooseEquality.same(it.in(sample.config()), it.in(result)));
    return Verdict.of(holds, sample.config(), shown);
  }

  private void renewAndClose(String type, Results.Opened opened, Judge judge) {
    Bytes notes = opened.privateData();
    if (opened.renewAt() != null) {
      Answer<Results.Renewed> renewed =
          session.ask(it -> it.renew(new Requests.Lease(type, opened.privateData())));
      judge.record(Rule.EPHEMERAL_OPENS, Verdict.of(renewed.accepted(), Rpc.RENEW, renewed));
      notes = renewed.hasResult() ? renewed.result().privateData() : notes;
    }
    Requests.Lease lease = new Requests.Lease(type, notes);
    Answer<Void> closed = session.ask(Session.telling(provider -> provider.close(lease)));
    judge.record(Rule.EPHEMERAL_OPENS, Verdict.of(closed.accepted(), Rpc.CLOSE, closed));
  }

  private Judge judge(Subject subject) {
    return (rule, verdict) -> {
      if (verdict instanceof Verdict.Broken broken
          && (rule == Rule.CREATE_SUCCEEDS || rule == Rule.DELETE_SUCCEEDS)) {
        ledger.fatal(rule, subject.toString(), broken);
      } else {
        ledger.record(rule, subject.toString(), verdict);
      }
      return !(verdict instanceof Verdict.Broken);
    };
  }
}
