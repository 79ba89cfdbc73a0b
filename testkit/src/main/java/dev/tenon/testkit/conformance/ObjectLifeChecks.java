package dev.tenon.testkit.conformance;

import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.testkit.conformance.internal.Rule;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/** Takes one object through its samples, and deletes it whatever happens on the way. */
final class ObjectLifeChecks {
  private final LiveObject object;
  private final LiveChecks.Judge judge;
  private final RuleTally ledger;
  private boolean wasImported;

  ObjectLifeChecks(LiveObject object, LiveChecks.Judge judge, RuleTally ledger) {
    this.object = object;
    this.judge = judge;
    this.ledger = ledger;
  }

  void run(List<Samples.Sample> samples, BooleanSupplier ending) {
    boolean sound = true;
    try {
      for (Samples.Sample sample : samples) {
        sound = sound && !ending.getAsBoolean() && step(sample, samples);
      }
    } finally {
      RemoteObject last = object.current();
      if (last.value().isPresent() && object.delete() && sound && !isLogical(samples)) {
        expectGone(samples.get(samples.size() - 1), last);
        if (ledger.wants(Rule.DELETE_IDEMPOTENT)) {
          object.deleteAgain(last);
        }
      }
    }
  }

  private static boolean isLogical(List<Samples.Sample> samples) {
    return samples.stream().anyMatch(Samples.Sample::logical);
  }

  private boolean step(Samples.Sample sample, List<Samples.Sample> all) {
    if (!object.become(sample.config())) {
      return false;
    }
    object.expectUpgradeToKeepState();
    if (!object.refresh(sample.config())) {
      return false;
    }
    object.expectEmptyPlan(sample.config());
    if (object.storesAll()) {
      Optional<Value> imported =
          importId(sample, object.current().value()).flatMap(id -> expectImport(sample, id));
      RemoteObject stale = object.beforeUpdate();
      if (stale != null && !isLogical(all) && ledger.wants(Rule.READ_SEES_DRIFT)) {
        List<String> ignored = all.stream().flatMap(it -> it.importIgnore().stream()).toList();
        judge.record(
            Rule.READ_SEES_DRIFT,
            new DriftCheck(object, sample.subject(), ignored).judge(stale, imported.orElse(null)));
      }
    }
    return true;
  }

  /** Gives what the import found. */
  private Optional<Value> expectImport(Samples.Sample sample, String id) {
    String input = "import " + Display.of(Value.of(id));
    Answer<RemoteObject> answer = object.importById(id);
    if (answer.refused() && sample.importId() == null) {
      // No capability says whether a type can be imported, or by what.
      ledger.note(sample.subject().name() + " cannot be imported by its id, and has no import_id.");
      for (Rule rule : List.of(Rule.IMPORT_MATCHES, Rule.IMPORT_MISSING)) {
        ledger.absent(rule, "no sample can be imported by its id");
      }
    } else if (!answer.hasResult() || !answer.result().value().isPresent()) {
      judge.record(Rule.IMPORT_MATCHES, Verdict.of(false, input, answer));
    } else {
      wasImported = true;
      Value imported = comparable(sample, answer.result().value());
      if (!LooseEquality.same(object.current().value(), imported)) {
        imported = object.respelled(imported);
      }
      List<String> differences =
          object.differing(object.current().value(), imported, LooseEquality::same);
      judge.record(
          Rule.IMPORT_MATCHES,
          Verdict.of(differences.isEmpty(), input, "a difference in " + differences));
      return Optional.of(imported);
    }
    return Optional.empty();
  }

  /**
   * The imported value, with the created one's in place of what is ignored, or secret and withheld.
   */
  private Value comparable(Samples.Sample sample, Value imported) {
    Value created = object.current().value();
    Map<String, Value> entries = new HashMap<>(imported.entries());
    entries.replaceAll(
        (name, part) -> {
          Attribute attribute = sample.subject().block().attributes().get(name);
          boolean withheld = part.isNull() && attribute != null && attribute.sensitive();
          return withheld || sample.importIgnore().contains(name) ? created.get(name) : part;
        });
    return Value.object(entries);
  }

  private void expectGone(Samples.Sample sample, RemoteObject last) {
    Answer<RemoteObject> read = object.read(last);
    judge.record(
        Rule.READ_AFTER_DELETE,
        Verdict.of(
            read.hasResult() && read.result().value().isNull(),
            Display.phrase("read ", object.shown(last.value())),
            Display.phrase(read, "\nIf it exists only in state, say so with logical = true.")));
    // A provider that refuses every import would pass for the wrong reason.
    importId(sample, last.value())
        .filter(id -> wasImported)
        .ifPresent(
            id -> {
              Answer<RemoteObject> found = object.importById(id);
              judge.record(
                  Rule.IMPORT_MISSING,
                  Verdict.of(
                      found.refused() || (found.hasResult() && found.result().value().isNull()),
                      "import " + Display.of(Value.of(id)),
                      found));
            });
  }

  private static Optional<String> importId(Samples.Sample sample, Value state) {
    UnaryOperator<Value> given = sample.importId();
    Value id = given == null ? Members.attribute(state, "id", Type.STRING) : given.apply(state);
    return id.isPresent() && id.type().equals(Type.STRING)
        ? Optional.of(id.asString())
        : Optional.empty();
  }
}
