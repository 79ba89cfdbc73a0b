package dev.tenon.testkit.conformance.internal.broken;

import static dev.tenon.testkit.conformance.internal.broken.Edits.changed;
import static dev.tenon.testkit.conformance.internal.broken.Edits.failedIf;
import static dev.tenon.testkit.conformance.internal.broken.Edits.part;
import static dev.tenon.testkit.conformance.internal.broken.Edits.with;

import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.testkit.conformance.internal.Rule;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Flaws that show only once a provider is configured and works on the samples. */
final class LiveFlaws {
  private static final Value CHANGED = Value.of("changed");
  private static final Value UNKNOWN = Value.unknown(Type.STRING);

  private LiveFlaws() {}

  static void addTo(Map<Rule, Consumer<FlawedService>> flaws) {
    addApplying(flaws);
    addReading(flaws);
    flaws.put(
        Rule.CONFIGURE_SUCCEEDS,
        bent -> bent.onConfigure = (request, answer) -> List.of(Edits.ERROR));
    flaws.put(
        Rule.EPHEMERAL_OPENS, bent -> bent.onClose = (request, answer) -> List.of(Edits.ERROR));
    flaws.put(
        Rule.UPGRADE_CURRENT_STATE,
        bent ->
            bent.onUpgrade = (request, answer) -> changed(answer, it -> with(it, "note", CHANGED)));
    flaws.put(
        Rule.UPGRADE_OLD_STATE,
        bent ->
            bent.onUpgrade =
                (request, answer) -> failedIf(request.stored().version() == 0, answer));
    flaws.put(
        Rule.UPGRADE_KEEPS_VALUES,
        bent ->
            bent.onUpgrade =
                (request, answer) ->
                    request.stored().version() == 0
                        ? changed(answer, it -> with(it, "name", CHANGED))
                        : answer);
  }

  private static void addApplying(Map<Rule, Consumer<FlawedService>> flaws) {
    flaws.put(Rule.CREATE_SUCCEEDS, fails(it -> it.prior().isNull()));
    flaws.put(Rule.UPDATE_SUCCEEDS, fails(it -> it.prior().isPresent() && it.config().isPresent()));
    flaws.put(
        Rule.REPLACE_SUCCEEDS, fails(it -> part(it.config(), "zone").equals(Value.of("south"))));
    flaws.put(Rule.DELETE_SUCCEEDS, fails(it -> it.config().isNull()));
    flaws.put(
        Rule.DELETE_IDEMPOTENT,
        bent -> {
          Set<Value> deleted = ConcurrentHashMap.newKeySet();
          fails(it -> it.config().isNull() && !deleted.add(part(it.prior(), "id"))).accept(bent);
        });
    flaws.put(Rule.APPLY_MATCHES_PLAN, creates((request, object) -> with(object, "name", CHANGED)));
    flaws.put(Rule.APPLY_ALL_KNOWN, creates((request, object) -> with(object, "note", UNKNOWN)));
    flaws.put(
        Rule.WRITE_ONLY_NOT_STORED,
        creates((request, object) -> with(object, "token", part(request.config(), "token"))));
    flaws.put(
        Rule.IDENTITY_STABLE,
        creates(
            (request, object) ->
                new RemoteObject(
                    object.value(), object.privateData(), Value.object(Map.of("id", CHANGED)))));
    flaws.put(
        Rule.UNSTORED_NOT_ECHOED,
        creates(
            (request, object) ->
                part(request.config(), "password").isPresent()
                    ? with(
                        object,
                        "note",
                        Value.of("admin:" + request.config().get("password").asString()))
                    : object));
  }

  private static void addReading(Map<Rule, Consumer<FlawedService>> flaws) {
    flaws.put(
        Rule.READ_FINDS_OBJECT,
        reads((request, found) -> RemoteObject.of(Value.nullOf(found.value().type()))));
    flaws.put(
        Rule.READ_SEES_DRIFT,
        reads((request, found) -> found.value().isNull() ? found : request.prior()));
    flaws.put(Rule.EMPTY_PLAN_AFTER_APPLY, reads((request, found) -> with(found, "name", CHANGED)));
    flaws.put(
        Rule.READ_AFTER_DELETE,
        reads((request, found) -> found.value().isNull() ? request.prior() : found));
    flaws.put(
        Rule.UNSTORED_NOT_NEEDED,
        bent ->
            bent.onRead =
                (request, answer) -> failedIf(!request.context().unstored().isEmpty(), answer));
    flaws.put(
        Rule.DATA_SOURCE_READS,
        bent ->
            bent.onReadData =
                (request, answer) ->
                    changed(answer, it -> with(it, "length", Value.unknown(Type.NUMBER))));
    flaws.put(Rule.IMPORT_MATCHES, LiveFlaws::losesTheSizeOnImport);
    flaws.put(
        Rule.IMPORT_MISSING,
        bent -> bent.onImport = (request, answer) -> bent.crashIf(answer.hasErrors(), answer));
  }

  private static void losesTheSizeOnImport(FlawedService bent) {
    AtomicBoolean importing = new AtomicBoolean();
    bent.onImport =
        (request, answer) -> {
          importing.set(true);
          return answer;
        };
    reads(
            (request, found) ->
                importing.getAndSet(false) ? with(found, "size", Value.nullOf(Type.NUMBER)) : found)
        .accept(bent);
  }

  private static Consumer<FlawedService> fails(Predicate<Requests.Apply> when) {
    return bent -> bent.onApply = (request, answer) -> failedIf(when.test(request), answer);
  }

  private static Consumer<FlawedService> creates(
      FlawedService.Hook<Requests.Apply, RemoteObject> change) {
    return bent ->
        bent.onApply =
            (request, answer) ->
                request.prior().isNull()
                    ? changed(
                        answer,
                        it -> new Results.Applied(change.apply(request, it.object()), false))
                    : answer;
  }

  private static Consumer<FlawedService> reads(
      FlawedService.Hook<Requests.Read, RemoteObject> change) {
    return bent ->
        bent.onRead = (request, answer) -> changed(answer, found -> change.apply(request, found));
  }
}
