package dev.tenon.testkit.conformance;

import static java.util.stream.Collectors.joining;

import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.lifecycle.Sameness;
import dev.tenon.proto.internal.provider.RawState;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.testkit.conformance.internal.Rule;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The rules about one state that an older version of the provider stored. */
record UpgradeChecks(Session session, LiveChecks.Judge judge, SeenSecrets secrets) {
  void run(Samples.OldState state) {
    RawState stored =
        RawState.ofJson(
            state.version(), JsonCodec.encode(state.attributes(), state.attributes().type()));
    Answer<Value> answer =
        session.ask(it -> it.upgradeState(new Requests.Upgrade(state.subject().name(), stored)));
    Value upgraded =
        answer.hasResult()
            ? secrets.hide(state.subject().block(), answer.result())
            : state.subject().absent();
    Object input = Display.phrase("version ", state.version(), ": ", state.attributes());
    boolean known = upgraded.isPresent() && upgraded.isWhollyKnown();
    if (judge.record(Rule.UPGRADE_OLD_STATE, Verdict.of(known, input, answer))
        && !state.expected().isEmpty()) {
      String wrong =
          state.expected().entrySet().stream()
              .filter(it -> !fits(answer.result().get(it.getKey()), it.getValue()))
              .map(it -> difference(it.getKey(), upgraded.get(it.getKey()), it.getValue()))
              .collect(joining("\n"));
      judge.record(Rule.UPGRADE_KEEPS_VALUES, Verdict.of(wrong.isEmpty(), input, wrong));
    }
  }

  private static String difference(String name, Value found, Value expected) {
    return name
        + " = "
        + Display.of(found)
        + ", where the samples expect "
        + (Marks.holdsSecret(found) ? "another value" : Display.of(expected));
  }

  /** An expected object may leave attributes out, and the members of a set come in any order. */
  private static boolean fits(Value found, Value expected) {
    if (found.hasEntries() && expected.hasEntries()) {
      Map<String, Value> entries = found.entries();
      return (found.isObject() || entries.size() == expected.entries().size())
          && expected.entries().entrySet().stream()
              .allMatch(
                  it ->
                      entries.containsKey(it.getKey())
                          && fits(found.get(it.getKey()), it.getValue()));
    }
    if (found.hasElements() && expected.hasElements()) {
      List<Value> have = found.elements();
      List<Value> want = expected.elements();
      return have.size() == want.size()
          && IntStream.range(0, want.size())
              .allMatch(
                  i ->
                      found.isSet()
                          ? have.stream().anyMatch(it -> fits(it, want.get(i)))
                          : fits(have.get(i), want.get(i)));
    }
    return Sameness.same(found, expected);
  }
}
