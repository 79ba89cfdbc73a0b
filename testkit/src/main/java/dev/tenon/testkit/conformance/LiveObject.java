package dev.tenon.testkit.conformance;

import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.lifecycle.LegacyValues;
import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.lifecycle.ResultConsistency;
import dev.tenon.proto.internal.lifecycle.Sameness;
import dev.tenon.proto.internal.lifecycle.SchemaValues;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.Expansion;
import dev.tenon.proto.internal.provider.ProviderCapability;
import dev.tenon.proto.internal.provider.RawState;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.secrets.Redactor;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.testkit.conformance.internal.Rule;
import dev.tenon.testkit.internal.Respelling;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** One real object, driven as a core drives it. Each call is judged as it is made. */
final class LiveObject {
  private final Session session;
  private final Subject subject;
  private final Context context;
  private final RuleTally ledger;
  private final LiveChecks.Judge judge;
  private RemoteObject current;
  private @Nullable RemoteObject beforeUpdate;

  LiveObject(
      Session session,
      Subject subject,
      List<Path> unstored,
      RuleTally ledger,
      LiveChecks.Judge judge) {
    this.session = session;
    this.subject = subject;
    this.context = Context.TENON.withUnstored(unstored);
    this.ledger = ledger;
    this.judge = judge;
    current = RemoteObject.of(subject.absent());
  }

  /** As the state holds it. */
  RemoteObject current() {
    return current;
  }

  /** The state from before the last step, if that was an update in place. */
  @Nullable RemoteObject beforeUpdate() {
    return beforeUpdate;
  }

  boolean storesAll() {
    return context.unstored().isEmpty();
  }

  /** Creates, updates or replaces. False if that could not be done. */
  boolean become(Value config) {
    beforeUpdate = null;
    if (current.value().isNull()) {
      return create(Rule.CREATE_SUCCEEDS, config, Bytes.EMPTY);
    }
    Results.Planned plan = plan(Rule.UPDATE_SUCCEEDS, current, config);
    if (plan == null) {
      return false;
    }
    if (replaces(plan)) {
      return delete() && create(Rule.REPLACE_SUCCEEDS, config, plan.object().privateData());
    }
    if (changesNothing(plan)) {
      return true;
    }
    beforeUpdate = current;
    return apply(Rule.UPDATE_SUCCEEDS, plan, config);
  }

  private boolean create(Rule rule, Value config, Bytes notes) {
    Results.Planned plan = plan(rule, new RemoteObject(subject.absent(), notes, null), config);
    return plan != null && apply(rule, plan, config);
  }

  private Results.@Nullable Planned plan(Rule rule, RemoteObject prior, Value config) {
    Answer<Void> valid = session.ask(subject.validating(config, Expansion.known(1), context));
    if (!valid.accepted()) {
      judge.record(rule, Verdict.of(false, Display.phrase("validate ", shown(config)), valid));
      return null;
    }
    Object input = change("plan", prior.value(), config);
    Answer<Results.Planned> answer = session.ask(subject.planning(prior, config, context));
    if (!answer.hasResult()) {
      judge.record(rule, Verdict.of(false, input, answer));
      return null;
    }
    Results.Planned plan = answer.result();
    Value shown = shown(plan.object().value());
    if (!subject.writeOnlyValuesIn(config).isEmpty()) {
      judge.record(
          Rule.PLAN_WRITE_ONLY_NULL,
          Verdict.unless(subject.writeOnlyValuesIn(plan.object().value()), input, shown));
    }
    // A core would not apply an invalid plan either.
    return plan.legacy()
            || judge.record(
                prior.value().isNull() ? Rule.PLAN_KEEPS_CONFIG : Rule.PLAN_UPDATE_VALID,
                Verdict.unless(subject.problems(prior.value(), config, plan), input, shown))
        ? plan
        : null;
  }

  private boolean replaces(Results.Planned plan) {
    Value planned = stored(subject.planned(plan));
    return plan.requiresReplace().stream()
        .anyMatch(
            path -> !Objects.equals(Parts.at(current.value(), path), Parts.at(planned, path)));
  }

  private boolean changesNothing(Results.Planned plan) {
    return Sameness.same(current.value(), stored(subject.planned(plan)));
  }

  private boolean apply(Rule rule, Results.Planned plan, Value config) {
    RemoteObject prior = current;
    Value planned = subject.planned(plan);
    Answer<Results.Applied> answer = applying(plan.object().withValue(planned), config);
    Object input = Display.phrase("apply ", shown(planned));
    if (answer.hasInvalidResult() && ledger.wants(Rule.APPLY_MATCHES_PLAN)) {
      // The SDK has made this rule's check itself, and turned what it found into an error.
      return judge.record(Rule.APPLY_MATCHES_PLAN, Verdict.of(false, input, answer));
    }
    boolean exists = answer.hasResult() && answer.result().object().value().isPresent();
    if (!judge.record(rule, Verdict.of(exists, input, answer))) {
      return false;
    }
    RemoteObject result = answer.result().object();
    Value shown = shown(result.value());
    if (!answer.result().legacy()) {
      Value stateful = SchemaValues.nullWriteOnly(subject.block(), result.value());
      judge.record(
          Rule.APPLY_MATCHES_PLAN,
          Verdict.unless(
              ResultConsistency.check(subject.block(), planned, stateful), input, shown));
    }
    judge.record(Rule.APPLY_ALL_KNOWN, Verdict.of(result.value().isWhollyKnown(), input, shown));
    judgeState(prior, result, config, input);
    return true;
  }

  /** Whatever exists afterwards is kept, even beside an error, so that it can be deleted. */
  private Answer<Results.Applied> applying(RemoteObject planned, Value config) {
    Requests.Apply request =
        new Requests.Apply(subject.name(), current.value(), planned, config, context);
    Answer<Results.Applied> answer = session.ask(provider -> provider.apply(request));
    Results.Applied result = answer.reply().result();
    if (result != null && result.object().value().isPresent()) {
      keep(result.object());
    }
    return answer;
  }

  /** False if the object was not found. */
  boolean refresh(Value config) {
    RemoteObject prior = current;
    Object input = Display.phrase("read ", shown(prior.value()));
    Answer<RemoteObject> answer = read(prior);
    boolean found =
        answer.hasResult()
            && answer.result().value().isPresent()
            && answer.result().value().isWhollyKnown();
    if (judge.record(Rule.READ_FINDS_OBJECT, Verdict.of(found, input, answer))) {
      keep(answer.result());
      judgeState(prior, answer.result(), config, input);
    }
    return found;
  }

  Answer<RemoteObject> read(RemoteObject object) {
    Answer<RemoteObject> answer =
        session.ask(it -> it.read(new Requests.Read(subject.name(), object, context)));
    if (answer.hasResult()) {
      shown(answer.result().value());
    }
    return answer;
  }

  private void judgeState(RemoteObject prior, RemoteObject result, Value config, Object input) {
    Value shown = shown(result.value());
    if (!subject.writeOnlyValuesIn(config).isEmpty()) {
      judge.record(
          Rule.WRITE_ONLY_NOT_STORED,
          Verdict.unless(subject.writeOnlyValuesIn(result.value()), input, shown));
    }
    Value identity = prior.identity();
    if (identity != null) {
      Value now = Objects.requireNonNullElse(result.identity(), Value.nullOf(identity.type()));
      judge.record(
          Rule.IDENTITY_STABLE,
          Verdict.of(
              identity.equals(now), Display.phrase(input, " with the identity ", identity), now));
    }
    if (!storesAll()) {
      for (Value source : List.of(config, result.value())) {
        Redactor texts = AssumedNoStore.textsOf(subject.block(), source);
        if (!texts.isEmpty()) {
          judge.record(
              Rule.UNSTORED_NOT_ECHOED,
              Verdict.unless(AssumedNoStore.echoes(subject.block(), texts, result), input, shown));
        }
      }
    }
  }

  void expectEmptyPlan(Value config) {
    Results.Planned plan = plan(Rule.EMPTY_PLAN_AFTER_APPLY, current, config);
    if (plan != null) {
      judge.record(
          Rule.EMPTY_PLAN_AFTER_APPLY,
          Verdict.of(
              changesNothing(plan),
              change("plan", current.value(), config),
              Display.phrase(
                  "a change to ",
                  differing(current.value(), stored(subject.planned(plan)), Sameness::same))));
    }
  }

  void expectUpgradeToKeepState() {
    Value state = current.value();
    RawState json =
        RawState.ofJson(
            subject.schema().version(), JsonCodec.encode(state, subject.block().type()));
    Answer<Value> answer =
        session.ask(it -> it.upgradeState(new Requests.Upgrade(subject.name(), json)));
    judge.record(
        Rule.UPGRADE_CURRENT_STATE,
        Verdict.of(
            answer.hasResult() && LooseEquality.same(state, answer.result()),
            shown(state),
            answer));
  }

  /** The import, and then the read that a core makes. A null value means that nothing was found. */
  Answer<RemoteObject> importById(String id) {
    Answer<List<Results.Imported>> answer =
        session.ask(
            it -> it.importResource(new Requests.Import(subject.name(), id, null, context)));
    if (!answer.hasResult()) {
      return new Answer<>(Reply.failed(answer.reply().diagnostics()), answer.lost());
    }
    return answer.result().stream()
        .filter(found -> found.type().equals(subject.name()))
        .findFirst()
        .map(found -> read(found.object()))
        .orElse(new Answer<>(Reply.of(RemoteObject.of(subject.absent())), false));
  }

  /** Another state of the object, spelled as the current one wherever it means the same. */
  Value respelled(Value other) {
    // One that is not configured, so that the author's hooks take no part.
    try (Session plain = session.another(Suite.OFFLINE_PATIENCE)) {
      return Respelling.of(
          session.schema(),
          subject.name(),
          current.value(),
          other,
          request -> plain.ask(it -> it.plan(request)).reply());
    }
  }

  /** False if the object may be left. It is tried once, whatever comes of it. */
  boolean delete() {
    return delete(Rule.DELETE_SUCCEEDS, "delete ", "\nThe object may still exist.");
  }

  /** As a core does whose plan was made before somebody else deleted the object. */
  void deleteAgain(RemoteObject last) {
    current = last;
    delete(Rule.DELETE_IDEMPOTENT, "delete once more ", "");
  }

  private boolean delete(Rule rule, String verb, String remark) {
    RemoteObject planned = current.withValue(subject.absent());
    if (session.schema().has(ProviderCapability.PLAN_DESTROY)) {
      Answer<Results.Planned> plan =
          session.ask(subject.planning(current, subject.absent(), context));
      if (plan.broke() && rule == Rule.DELETE_SUCCEEDS) {
        judge.record(
            Rule.PLAN_DESTROY,
            Verdict.of(false, change("plan", current.value(), subject.absent()), plan));
      }
      planned = plan.hasResult() ? plan.result().object().withValue(subject.absent()) : planned;
    }
    Object input = Display.phrase(verb, shown(current.value()));
    Answer<Results.Applied> answer = applying(planned, subject.absent());
    current = RemoteObject.of(subject.absent());
    return judge.record(
        rule,
        Verdict.of(
            answer.hasResult() && answer.result().object().value().isNull(),
            input,
            Display.phrase(answer, remark)));
  }

  /** The top-level attributes of {@code after} that are not the same in {@code before}. */
  List<String> differing(Value before, Value after, BiPredicate<Value, Value> same) {
    Value old = shown(before);
    Value now = shown(after);
    return subject.block().type().attributes().keySet().stream()
        .filter(name -> !same.test(part(before, name), part(after, name)))
        .map(
            name ->
                name
                    + " ("
                    + Display.of(part(old, name))
                    + " -> "
                    + Display.of(part(now, name))
                    + ")")
        .toList();
  }

  private static Value part(Value object, String name) {
    return Members.attribute(object, name, Type.DYNAMIC);
  }

  private void keep(RemoteObject object) {
    shown(object.value());
    current =
        object.withValue(
            stored(LegacyValues.normalize(subject.block(), Parts.unknownAsNull(object.value()))));
  }

  private Value stored(Value object) {
    Value stateful = SchemaValues.nullWriteOnly(subject.block(), object);
    return storesAll() ? stateful : AssumedNoStore.stored(subject.block(), stateful);
  }

  private Object change(String verb, Value prior, Value config) {
    return Display.phrase(verb, " from ", shown(prior), "\nto ", shown(config));
  }

  Value shown(Value object) {
    return ledger.secrets().hide(subject.block(), object);
  }
}
