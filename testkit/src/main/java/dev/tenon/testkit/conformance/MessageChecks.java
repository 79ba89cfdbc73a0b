package dev.tenon.testkit.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.codec.MsgpackCodec;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderCapability;
import dev.tenon.proto.internal.provider.RawState;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.wire.RawMessages;
import dev.tenon.testkit.conformance.internal.Rule;
import dev.tenon.value.Refinements;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The rules about unusual requests, tried on one of a provider's types. */
record MessageChecks(Probe probe, Session session, RuleTally ledger) {
  private static final byte[] NOTHING = new byte[0];
  private static final String NO_SUCH_NAME = "no_such_name";
  private static final int LARGE = 5 << 20;
  private static final int AT_ONCE = 32;

  void run() {
    Value config = probe.base();
    if (probe.validate(config).broke()) {
      return;
    }
    Type type = probe.subject().block().type();
    byte[] whole = MsgpackCodec.encode(config, type);
    check(Rule.MALFORMED_MESSAGE, this::survivesGarbage);
    refuses(Rule.MALFORMED_VALUE, "the byte 0xc1", new byte[] {(byte) 0xc1});
    if (whole.length > 1) {
      refuses(Rule.MALFORMED_VALUE, "half of an object", Arrays.copyOf(whole, whole.length / 2));
    }
    refuses(Rule.MISTYPED_VALUE, "a string", MsgpackCodec.encode(Value.of("a"), Type.STRING));
    refuses(
        Rule.UNKNOWN_TYPE_NAME,
        "the type " + NO_SUCH_NAME,
        it -> RawMessages.withName(it, NO_SUCH_NAME));
    agrees(Rule.UNKNOWN_FIELDS_IGNORED, " and more fields", RawMessages::withUnknownFields);
    agrees(
        Rule.JSON_VALUES,
        " in JSON",
        it -> RawMessages.withConfig(it, NOTHING, JsonCodec.encode(config, type)));
    probe.checkEach(Rule.REFINED_UNKNOWNS, this::acceptsRefinement);

    check(Rule.CONCURRENT_CALLS, this::answersAtOnce);
    if (probe.subject().kind() == Kind.RESOURCE) {
      check(Rule.MALFORMED_STATE, this::refusesMalformedState);
    }
  }

  /** These are slow, so one case will do, on the first subject that allows it. */
  void runOnce() {
    if (ledger.wantsAFirstCase(Rule.LARGE_MESSAGE)) {
      check(Rule.LARGE_MESSAGE, this::answersLarge);
    }
    if (session.schema().has(ProviderCapability.SCHEMA_OPTIONAL)) {
      checkSchemaIsOptional();
    }
  }

  private void checkSchemaIsOptional() {
    Answer<Void> usual = probe.validate(probe.base());
    if (ledger.wantsAFirstCase(Rule.SCHEMA_OPTIONAL) && !usual.broke()) {
      try (Session fresh = session.another(Suite.OFFLINE_PATIENCE)) {
        Answer<Void> first = fresh.ask(probe.subject().validating(probe.base()));
        Object input = Display.phrase("validate ", probe.base(), " as the first call");
        check(Rule.SCHEMA_OPTIONAL, () -> first.comparedTo(usual, input));
      }
    }
  }

  private Verdict survivesGarbage() {
    int restarts = session.restarts();
    Answer<Void> answer = validate(request -> new byte[] {-1, -1, -1});
    return Verdict.of(session.restarts() == restarts, "the bytes ff ff ff as a request", answer);
  }

  private void refuses(Rule rule, String what, byte[] msgpack) {
    refuses(
        rule, what + " as the configuration", it -> RawMessages.withConfig(it, msgpack, NOTHING));
  }

  private void refuses(Rule rule, String input, UnaryOperator<byte[]> tamper) {
    check(
        rule,
        () -> {
          Answer<Void> answer = validate(tamper);
          return Verdict.of(answer.refused(), "validate " + input, answer);
        });
  }

  private void agrees(Rule rule, String how, UnaryOperator<byte[]> tamper) {
    check(
        rule,
        () -> {
          Answer<Void> answer = validate(tamper);
          Object input = Display.phrase("validate ", probe.base(), how);
          return answer.comparedTo(probe.validate(probe.base()), input);
        });
  }

  private Verdict acceptsRefinement(ArgumentPosition position, Value config) {
    if (!probe.validate(config).accepted()
        || !probe.validate(position.put(config, Value.unknown(position.type()))).accepted()) {
      return Verdict.MOOT;
    }
    Value refined = position.put(config, Value.unknown(position.type(), Refinements.NOT_NULL));
    Answer<Void> answer = probe.validate(refined);
    return Verdict.of(answer.accepted(), Display.phrase(refined, ", not null"), answer);
  }

  private Verdict answersLarge() {
    return probe.positions().stream()
        .filter(it -> it.type().equals(Type.STRING) && !probe.validate(probe.filled(it)).broke())
        .findFirst()
        .map(position -> position.put(probe.base(), Value.of("a".repeat(LARGE))))
        .map(
            config -> {
              Answer<Void> answer = session.ask(probe.subject().validating(config));
              return Verdict.of(!answer.lost(), config, answer);
            })
        .orElse(Verdict.MOOT);
  }

  private Verdict answersAtOnce() {
    List<Value> distinct =
        probe.ordinary().stream().limit(AT_ONCE).filter(it -> !probe.validate(it).broke()).toList();
    List<Value> configs =
        IntStream.range(0, distinct.isEmpty() ? 0 : AT_ONCE)
            .mapToObj(i -> distinct.get(i % distinct.size()))
            .toList();
    List<Answer<Void>> answers =
        session.askAtOnce(configs.stream().map(probe.subject()::validating).toList());
    for (int i = 0; i < configs.size(); i++) {
      Answer<Void> alone = probe.validate(configs.get(i));
      if (!answers.get(i).agreesWith(alone)) {
        return Verdict.of(
            false,
            Display.phrase("validate ", configs.get(i), " as one of ", AT_ONCE, " calls at once"),
            Display.phrase(answers.get(i), "\nalone: ", alone));
      }
    }
    return configs.isEmpty() ? Verdict.MOOT : Verdict.HOLDS;
  }

  private Verdict refusesMalformedState() {
    String json = "{\"id\":";
    Subject subject = probe.subject();
    RawState stored = RawState.ofJson(subject.schema().version(), json.getBytes(UTF_8));
    Answer<Value> answer =
        session.ask(
            provider -> provider.upgradeState(new Requests.Upgrade(subject.name(), stored)));
    // No author's code sees this state, so an exception is the SDK's own way to refuse it.
    return Verdict.of(!answer.lost() && !answer.accepted(), "upgrade the state " + json, answer);
  }

  private Answer<Void> validate(UnaryOperator<byte[]> tamper) {
    return session.ask(probe.subject().validating(probe.base()), tamper);
  }

  private void check(Rule rule, Supplier<Verdict> trial) {
    if (ledger.wants(rule)) {
      ledger.record(rule, probe.subject().toString(), trial.get());
    }
  }
}
