package dev.tenon.client.internal.hcl;

import dev.tenon.client.internal.hcl.convert.Lengths;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Mark;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Evaluates one {@code for} expression. */
final class ForEvaluator {
  private static final Memo<Looped> RECENT = new Memo<>();

  private record Looped(
      LoopInputs.Asked asked, ExpressionEvaluation.Attempt outcome, EvaluationBudget.Spent cost) {}

  private final ExpressionEvaluation evaluation;
  private final Expression.For loop;
  private final Map<String, Value> variables = new HashMap<>();

  private final Scope inner;
  private final List<Value> elements = new ArrayList<>();
  private final Map<String, List<Value>> groups = new HashMap<>();
  private final Set<Mark> marks = new HashSet<>();
  private @Nullable Value undecidedBy;

  private ForEvaluator(ExpressionEvaluation evaluation, Expression.For loop, Scope scope) {
    this.evaluation = evaluation;
    this.loop = loop;
    this.inner = scope.with(variables);
  }

  static Value run(ExpressionEvaluation evaluation, Expression.For loop, Scope scope) {
    Value collection = evaluation.value(loop.collection(), scope);
    if (!Memo.isLarge(collection)) {
      return new ForEvaluator(evaluation, loop, scope).over(collection);
    }
    Looped last = RECENT.recall(loop, List.of(collection));
    if (last != null && last.asked().isSameIn(scope)) {

      // A limit must not depend on what happens to be remembered.
      evaluation.budget().spend(last.cost(), loop.range());
      return evaluation.adopt(last.outcome());
    }
    LoopInputs inputs = new LoopInputs(scope);
    EvaluationBudget.Spent before = evaluation.budget().spent();
    ExpressionEvaluation.Attempt outcome =
        evaluation.attempt(() -> new ForEvaluator(evaluation, loop, inputs).over(collection));
    LoopInputs.Asked asked = inputs.asked();
    if (asked != null && !outcome.failed()) {
      RECENT.remember(
          loop,
          List.of(collection),
          new Looped(asked, outcome, evaluation.budget().spent().since(before)));
    }
    return evaluation.adopt(outcome);
  }

  private Value over(Value collection) {
    SourceRange range = loop.collection().range();
    if (collection.isNull()) {
      return evaluation.fail(range, "Iteration over null value", "A null cannot be looped over.");
    }
    if (!Iteration.isPossible(collection)) {
      return evaluation.fail(
          range,
          "Iteration over non-iterable value",
          "A " + ExpressionEvaluation.kindOf(collection) + " cannot be looped over.");
    }
    if (!collection.isKnown()) {
      return ofUnknown(collection);
    }
    if (Lengths.most(collection) == 0 && !conditionIsSound()) {
      return ExpressionEvaluation.ANYTHING;
    }
    int secret = Marks.isSecret(collection) ? 1 : 0;
    evaluation.countMarkedLoop(secret);
    int errors = evaluation.errorCount();
    Iteration.forEach(
        collection,
        (key, value) -> {
          int before = evaluation.errorCount();
          long held = evaluation.budget().startTurn(loop.range());
          long kept = turn(key, value);
          evaluation.budget().endTurn(held, kept, loop.range());
          if (before > errors) {
            // The first element that fails speaks for all.
            evaluation.takeErrorsSince(before);
          } else if (evaluation.errorCount() > before) {
            evaluation.addFactsSince(before, body(), inner);
          }
        });
    evaluation.countMarkedLoop(-secret);
    return result().mark(collection.marks()).mark(marks);
  }

  /** The parts that are evaluated in each turn. */
  private Expression body() {
    List<Expression> parts = Children.of(loop);
    return new Expression.TupleOf(parts.subList(1, parts.size()), loop.range());
  }

  private Value ofUnknown(Value collection) {
    evaluation.doubtIf(true);
    bind(ExpressionEvaluation.ANYTHING, ExpressionEvaluation.ANYTHING);
    Value sample = evaluation.attempt(loop.value(), inner).value();
    return ExpressionEvaluation.derived(ExpressionEvaluation.ANYTHING, collection)
        .mark(NoStoreMarks.in(sample));
  }

  /** A condition that fails whatever the element is, is an error even with no elements. */
  private boolean conditionIsSound() {
    Expression condition = loop.condition();
    if (condition == null) {
      return true;
    }
    bind(ExpressionEvaluation.ANYTHING, ExpressionEvaluation.ANYTHING);
    ExpressionEvaluation.Attempt trial = evaluation.attempt(() -> truthOf(condition));
    if (trial.failed()) {
      evaluation.adopt(trial);
    }
    return !trial.failed();
  }

  /** Gives the weight that the turn adds to the result. */
  private long turn(Value key, Value value) {
    bind(key, value);
    Expression condition = loop.condition();
    if (condition != null) {
      Value truth = truthOf(condition);
      if (!isDecided(truth) || !truth.asBool()) {
        return 0;
      }
    }
    Expression keyExpression = loop.key();
    if (keyExpression == null) {
      Value element = evaluation.value(loop.value(), inner);
      elements.add(element);
      return element.weight();
    }
    SourceRange range = keyExpression.range();
    Value given = evaluation.value(keyExpression, inner);
    Value name = evaluation.require(given, Type.STRING, range, "Invalid object key", "The key");
    if (!isDecided(name)) {
      return 0;
    }
    List<Value> group = groups.computeIfAbsent(name.asString(), absent -> new ArrayList<>(1));
    Value member = evaluation.value(loop.value(), inner);
    group.add(member);
    if (group.size() > 1 && !loop.groups()) {
      evaluation.fail(
          range,
          "Duplicate object key",
          "Two elements give the key "
              + evaluation.show(name)
              + ". To collect the values of each key in a list, put \"...\" after the value.");
    }
    return name.weight() + member.weight();
  }

  private boolean isDecided(Value choice) {
    marks.addAll(choice.marks());
    if (!choice.isKnown()) {
      evaluation.doubtIf(true);
      undecidedBy = undecidedBy == null ? choice : undecidedBy;
      marks.addAll(NoStoreMarks.in(evaluation.attempt(loop.value(), inner).value()));
    }
    return choice.isKnown();
  }

  private Value truthOf(Expression condition) {
    Value given = evaluation.value(condition, inner);
    return evaluation.require(
        given, Type.BOOL, condition.range(), "Invalid 'for' condition", "The condition");
  }

  private void bind(Value key, Value value) {
    if (loop.keyName() != null) {
      variables.put(loop.keyName(), key);
    }
    variables.put(loop.valueName(), value);
  }

  private Value result() {
    Map<String, Value> attributes = new HashMap<>();
    groups.forEach(
        (name, group) -> attributes.put(name, loop.groups() ? Value.tuple(group) : group.get(0)));
    Value known = loop.key() == null ? Value.tuple(elements) : Value.object(attributes);
    return undecidedBy == null
        ? known
        : ExpressionEvaluation.derived(ExpressionEvaluation.ANYTHING, undecidedBy)
            .mark(NoStoreMarks.in(known));
  }
}
