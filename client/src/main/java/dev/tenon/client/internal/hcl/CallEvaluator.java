package dev.tenon.client.internal.hcl;

import dev.tenon.client.internal.hcl.convert.Unknowns;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Suggestions;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Mark;
import dev.tenon.value.Refinements;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Evaluates calls, and is itself {@code try} and {@code can}. */
record CallEvaluator(ExpressionEvaluation evaluation, Scope scope) {
  private static final String CORE = "core::";
  private static final String BAD_EXPANSION = "Invalid expanding argument value";
  private static final Memo<Outcome> RECENT = new Memo<>();

  private record Outcome(Value result, boolean mayFailLater) {}

  Value call(Expression.Call call) {
    String name = call.name().startsWith(CORE) ? call.name().substring(CORE.length()) : call.name();
    boolean catches = name.equals("try") || name.equals("can");
    Function function;
    try {
      function = catches ? null : scope.function(name);
    } catch (DiagnosticException problem) {
      return evaluation.fail(problem, call.nameRange());
    }
    if (function == null && !catches) {
      return evaluation.fail(
          call.nameRange(),
          "Call to unknown function",
          "There is no function named "
              + Quoting.quote(call.name())
              + "."
              + Suggestions.didYouMean(name, scope.functionNames()));
    }
    Value spread = call.expandsLast() ? evaluation.value(lastOf(call), scope) : null;
    if (spread != null && !spread.hasElements()) {
      return ofUnexpandable(spread, call);
    }
    if (function == null) {
      List<Expression> written = written(call, spread);
      return name.equals("try") ? firstThatWorks(written, call) : whetherItWorks(written, call);
    }
    return apply(function, name, call, spread);
  }

  private static Expression lastOf(Expression.Call call) {
    return call.arguments().get(call.arguments().size() - 1);
  }

  /** The arguments that are not followed by "...". */
  private static List<Expression> plainOf(Expression.Call call) {
    List<Expression> all = call.arguments();
    return call.expandsLast() ? all.subList(0, all.size() - 1) : all;
  }

  private static List<Value> argumentsOf(List<Value> plain, @Nullable Value spread) {
    if (spread == null) {
      return plain;
    }
    List<Value> arguments = new ArrayList<>(plain);
    spread.elements().forEach(element -> arguments.add(element.mark(spread.marks())));
    return arguments;
  }

  /** One expression for each argument, with the elements of {@code spread} at the end. */
  private static List<Expression> written(Expression.Call call, @Nullable Value spread) {
    if (spread == null) {
      return call.arguments();
    }
    List<Expression> written = new ArrayList<>(plainOf(call));
    for (Value element : argumentsOf(List.of(), spread)) {
      written.add(new Expression.Literal(element, lastOf(call).range()));
    }
    return written;
  }

  private Value ofUnexpandable(Value sequence, Expression.Call call) {
    if (sequence.isKnown()
        || sequence.isObject()
        || sequence.type().isPrimitive()
        || sequence.type() instanceof Type.MapOf) {
      return evaluation.fail(
          lastOf(call).range(),
          BAD_EXPANSION,
          "Only a list, set or tuple can be followed by \"...\".");
    }
    evaluation.doubtIf(true);
    return ExpressionEvaluation.derived(ExpressionEvaluation.ANYTHING, sequence)
        .mark(restrictionsIn(plainOf(call)));
  }

  private Value apply(
      Function function, String name, Expression.Call call, @Nullable Value spread) {
    int errors = evaluation.errorCount();
    List<Value> plain = evaluation.values(plainOf(call), scope);
    if (evaluation.errorCount() > errors) {
      return ExpressionEvaluation.ANYTHING;
    }
    List<Value> inputs =
        spread == null ? plain : Stream.concat(plain.stream(), Stream.of(spread)).toList();
    Supplier<Outcome> work =
        () -> run(function, name, argumentsOf(plain, spread), written(call, spread));
    try {
      Outcome outcome =
          function instanceof Function.Pure ? RECENT.of(call, inputs, work) : work.get();
      evaluation.doubtIf(outcome.mayFailLater());
      return outcome.result();
    } catch (ArgumentException problem) {
      return blame(problem, written(call, spread), call);
    } catch (ValueException problem) {
      return evaluation.fail(
          call.range(),
          "Error in function call",
          "Call to function " + Quoting.quote(name) + " failed: " + reason(problem));
    } catch (DiagnosticException problem) {
      return evaluation.fail(problem, call.range());
    }
  }

  private static Outcome run(
      Function function, String name, List<Value> arguments, List<Expression> written) {
    Value result = function.call(arguments);
    return new Outcome(
        result.isWhollyKnown() ? result : UnknownCauses.ofCall(result, name, arguments, written),
        LateFailures.callMayFail(name, arguments, result));
  }

  private Value blame(ArgumentException problem, List<Expression> written, Expression.Call call) {
    String name = Quoting.quote(call.name());
    if (problem.index() >= written.size()) {
      return evaluation.fail(
          call.range(),
          "Not enough function arguments",
          "Call to function " + name + " failed: " + reason(problem));
    }
    String parameter =
        problem.parameter().isEmpty()
            ? "argument " + (problem.index() + 1)
            : Quoting.quote(problem.parameter()) + " parameter";
    return evaluation.fail(
        written.get(problem.index()).range(),
        "Invalid function argument",
        "Invalid value for " + parameter + " of " + name + ": " + reason(problem));
  }

  private String reason(RuntimeException problem) {
    if (evaluation.inMarkedLoop()) {
      return "the reason is hidden, since it could show part of a sensitive collection.";
    }
    String reason =
        problem instanceof ValueException unsuitable
            ? evaluation.reason(unsuitable)
            : String.valueOf(problem.getMessage());
    return reason.endsWith(".") || reason.endsWith("?") ? reason : reason + ".";
  }

  private Value firstThatWorks(List<Expression> choices, Expression.Call call) {
    List<Diagnostic> failures = new ArrayList<>();
    for (int i = 0; i < choices.size(); i++) {
      ExpressionEvaluation.Attempt attempt = evaluation.attemptCaught(choices.get(i), scope);
      if (!attempt.failed()) {
        return isSettled(attempt)
            ? attempt.value()
            : undecided(attempt.value(), choices.subList(i + 1, choices.size()));
      }
      failures.addAll(attempt.errors());
    }
    StringBuilder detail = new StringBuilder("Call to function \"try\" failed: ");
    detail.append(choices.isEmpty() ? "it needs an argument." : "no expression succeeded.");
    for (Diagnostic failure : failures) {
      detail.append("\n- ").append(failure.summary()).append(" (at ").append(failure.range());
      detail.append(")\n  ").append(failure.detail().replace("\n", "\n  "));
    }
    return evaluation.fail(call.range(), "Error in function call", detail.toString());
  }

  private Value undecided(Value candidate, List<Expression> fallbacks) {
    Set<Mark> restrictions = new HashSet<>(NoStoreMarks.in(candidate));
    boolean oneIsSafe = false;
    for (int i = 0; i < fallbacks.size() && !oneIsSafe; i++) {
      ExpressionEvaluation.Attempt fallback = evaluation.attemptCaught(fallbacks.get(i), scope);
      restrictions.addAll(NoStoreMarks.in(fallback.value()));
      oneIsSafe = !fallback.failed() && !fallback.mayStillFail();
    }
    evaluation.doubtIf(!oneIsSafe);
    return ExpressionEvaluation.derived(ExpressionEvaluation.ANYTHING, candidate)
        .mark(restrictions);
  }

  private Value whetherItWorks(List<Expression> written, Expression.Call call) {
    if (written.size() != 1) {
      return evaluation.fail(
          call.range(),
          written.isEmpty() ? "Not enough function arguments" : "Too many function arguments",
          "The function \"can\" takes one argument.");
    }
    ExpressionEvaluation.Attempt attempt = evaluation.attemptCaught(written.get(0), scope);
    return attempt.failed() || isSettled(attempt)
        ? Value.of(!attempt.failed())
        : Unknowns.causedBy(
                Value.unknown(Type.BOOL, Refinements.NOT_NULL), List.of(attempt.value()))
            .mark(
                Marks.all(attempt.value()).stream()
                    .filter(Marks::isGone)
                    .collect(Collectors.toSet()));
  }

  /** A wholly known result counts as a success, as it does in OpenTofu, whose plans must work. */
  private static boolean isSettled(ExpressionEvaluation.Attempt attempt) {
    return attempt.value().isWhollyKnown() || !attempt.mayStillFail();
  }

  private Set<Mark> restrictionsIn(List<Expression> expressions) {
    Set<Mark> found = new HashSet<>();
    for (Expression expression : expressions) {
      found.addAll(NoStoreMarks.in(evaluation.attemptCaught(expression, scope).value()));
    }
    return found;
  }
}
