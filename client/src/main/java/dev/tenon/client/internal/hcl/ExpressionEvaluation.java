package dev.tenon.client.internal.hcl;

import dev.tenon.client.internal.hcl.convert.Conversions;
import dev.tenon.client.internal.hcl.convert.Unknowns;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run over one expression. A part that fails records its error and goes on as an unknown, since
 * a conditional, a logical operator or {@code try} may yet discard the error but use the type.
 */
final class ExpressionEvaluation {
  static final Value ANYTHING = Value.unknown(Type.DYNAMIC);

  private static final int MOST_ERRORS = 50;

  private final boolean constant;
  private final List<Diagnostic> errors = new ArrayList<>();
  private final EvaluationBudget budget = new EvaluationBudget();
  private boolean mayStillFail;
  private int markedLoops;
  private int catchers;

  /**
   * The outcome of a part, set aside until it is adopted.
   *
   * @param mayStillFail whether it could fail once its unknowns are known
   */
  record Attempt(Value value, List<Diagnostic> errors, boolean mayStillFail) {
    boolean failed() {
      return !errors.isEmpty();
    }
  }

  ExpressionEvaluation(boolean constant) {
    this.constant = constant;
  }

  Value run(Expression expression, Scope scope) {
    Value value = value(expression, scope);
    if (!errors.isEmpty()) {
      addFactsSince(0, expression, scope);
      throw new DiagnosticException(errors.stream().distinct().limit(MOST_ERRORS).toList());
    }
    return value;
  }

  Value reference(Expression.Reference reference, @Nullable Projection projection, Scope scope) {
    return constant
        ? fail(reference.range(), "Variables not allowed", "This value must be a constant.")
        : new AccessEvaluator(this, scope).reference(reference.traversal(), projection);
  }

  Value value(Expression expression, Scope scope) {
    if (expression instanceof Expression.Literal literal) {
      return literal.value();
    } else if (expression instanceof Expression.Reference reference) {
      return reference(reference, null, scope);
    } else if (expression instanceof Expression.Access access) {
      return new AccessEvaluator(this, scope).access(access);
    } else if (expression instanceof Expression.Call call) {
      return constant
          ? fail(call.range(), "Function calls not allowed", "This value must be a constant.")
          : made(new CallEvaluator(this, scope).call(call), call.range());
    } else if (expression instanceof Expression.BareKey key) {
      return Value.of(key.name());
    } else if (expression instanceof Expression.Template template) {
      return made(new ConstructorEvaluator(this, scope).template(template), template.range());
    } else if (expression instanceof Expression.ObjectOf object) {
      return made(new ConstructorEvaluator(this, scope).object(object), object.range());
    } else if (expression instanceof Expression.TupleOf tuple) {
      return made(Value.tuple(values(tuple.elements(), scope)), tuple.range());
    } else if (expression instanceof Expression.Conditional conditional) {
      return new ConditionalEvaluator(this, scope).choose(conditional);
    } else if (expression instanceof Expression.Operation operation) {
      return new OperatorEvaluator(this, scope).operation(operation);
    } else if (expression instanceof Expression.Negation || expression instanceof Expression.Not) {
      return new OperatorEvaluator(this, scope).unary(expression);
    } else if (expression instanceof Expression.For loop) {
      return budget.made(ForEvaluator.run(this, loop, scope), 0, loop.range());
    } else if (expression instanceof Expression.Repetition repetition) {
      return new ConstructorEvaluator(this, scope).repetition(repetition);
    } else if (expression instanceof Expression.Parenthesized group) {
      return value(group.inner(), scope);
    } else if (expression instanceof Expression.Interpolation interpolation) {
      return value(interpolation.inner(), scope);
    }
    return expression instanceof Expression.JsonString text ? jsonString(text, scope) : ANYTHING;
  }

  List<Value> values(List<Expression> expressions, Scope scope) {
    List<Value> values = new ArrayList<>(expressions.size());
    for (Expression expression : expressions) {
      values.add(value(expression, scope));
    }
    return values;
  }

  private Value jsonString(Expression.JsonString text, Scope scope) {
    if (constant) {
      return Value.of(text.text());
    }
    Expression template;
    try {
      template = text.asTemplate();
    } catch (DiagnosticException problem) {
      return fail(problem, text.range());
    }
    return value(template, scope);
  }

  Attempt attempt(Expression expression, Scope scope) {
    return attempt(() -> value(expression, scope));
  }

  Attempt attempt(Supplier<Value> work) {
    int before = errors.size();
    boolean outer = mayStillFail;
    mayStillFail = false;
    Value value = work.get();
    Attempt attempt = new Attempt(value, takeErrorsSince(before), mayStillFail);
    mayStillFail = outer;
    return attempt;
  }

  /** An attempt of {@code try} or {@code can}, where errors are routine and not worth a hint. */
  Attempt attemptCaught(Expression expression, Scope scope) {
    catchers++;
    Attempt attempt = attempt(expression, scope);
    catchers--;
    return attempt;
  }

  boolean isCaught() {
    return catchers > 0;
  }

  Value adopt(Attempt attempt) {
    // A long chain adopts its errors once for each link, so their number is bounded.
    errors.addAll(attempt.errors().subList(0, Math.min(attempt.errors().size(), MOST_ERRORS)));
    mayStillFail |= attempt.mayStillFail();
    return attempt.value();
  }

  void addFactsSince(int count, Expression expression, Scope scope) {
    if (!isCaught() && !inMarkedLoop()) {
      int end = Math.min(errors.size(), count + MOST_ERRORS);
      errors.subList(count, end).replaceAll(error -> Facts.add(error, expression, scope));
    }
  }

  int errorCount() {
    return errors.size();
  }

  List<Diagnostic> takeErrorsSince(int count) {
    if (errors.size() == count) {
      return List.of();
    }
    List<Diagnostic> recent = errors.subList(count, errors.size());
    List<Diagnostic> taken = List.copyOf(recent);
    recent.clear();
    return taken;
  }

  Value fail(SourceRange range, String summary, String detail) {
    errors.add(Diagnostic.error(summary, detail).at(range));
    return ANYTHING;
  }

  Value fail(DiagnosticException problem, SourceRange fallback) {
    for (Diagnostic diagnostic : problem.diagnostics()) {
      errors.add(diagnostic.range() == null ? diagnostic.at(fallback) : diagnostic);
    }
    return ANYTHING;
  }

  /** Records that what was just done to an unknown could fail for some value that it may take. */
  void doubtIf(boolean couldFail) {
    mayStillFail |= couldFail;
  }

  /** Converts to a primitive that must not be null; a failure is recorded, and gives an unknown. */
  Value require(Value value, Type type, SourceRange range, String summary, String role) {
    if (value.isPresent() && value.depth() == 0 && value.type().equals(type)) {
      return value;
    }
    if (value.isNull()) {
      fail(range, summary, role + " must not be null.");
      return Value.unknown(type).mark(value.marks());
    }
    try {
      doubtIf(!LateFailures.surelyConverts(value, type));
      return Conversions.convert(value, type);
    } catch (ValueException problem) {
      fail(range, summary, role + " is unsuitable: " + reason(problem) + ".");
      return Value.unknown(type).mark(value.marks());
    }
  }

  /** The variables of a loop over a marked collection have no marks, but are as secret. */
  void countMarkedLoop(int change) {
    markedLoops += change;
  }

  boolean inMarkedLoop() {
    return markedLoops > 0;
  }

  /** The value as an error may show it. */
  String show(Value value) {
    return inMarkedLoop() ? "(hidden)" : value.toString();
  }

  String reason(ValueException problem) {
    return problem.path().isRoot() || inMarkedLoop()
        ? String.valueOf(problem.getMessage())
        : "at " + problem.path() + ", " + problem.getMessage();
  }

  EvaluationBudget budget() {
    return budget;
  }

  /** Admits a value that is new but for its parts, which were counted when they were made. */
  Value made(Value value, SourceRange range) {
    long fresh =
        value.hasElements()
            ? value.elements().size()
            : value.hasEntries() ? value.entries().size() : value.weight();
    return budget.made(value, fresh, range);
  }

  /** Whether not even the type is known. Unlike asking for it, this costs nothing for any value. */
  static boolean isUntyped(Value value) {
    return !value.isPresent() && value.type().isDynamic();
  }

  static boolean isNeverNull(Value value) {
    return value.isPresent() || value.refinements().notNull();
  }

  /** A name for the value's type that does not walk an object or tuple. */
  static String kindOf(Value value) {
    return value.isObject() ? "object" : value.isTuple() ? "tuple" : value.type().friendlyName();
  }

  /** The result with the marks of {@code source} and, if it is unknown, its cause. */
  static Value derived(Value result, Value source) {
    return Unknowns.causedBy(result, List.of(source)).mark(source.marks());
  }
}
