package dev.tenon.client.internal.hcl;

import dev.tenon.client.internal.hcl.convert.Conversions;
import dev.tenon.client.internal.hcl.convert.Unification;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Evaluates conditionals. Both results decide the type; only the chosen one's errors count. */
record ConditionalEvaluator(ExpressionEvaluation evaluation, Scope scope) {
  private static final String INCONSISTENT = "Inconsistent conditional result types";
  private static final Memo<Unified> UNIFIED = new Memo<>();
  private static final Memo<Value> CONVERTED = new Memo<>();

  /**
   * {@code type} is null if there is none. A result is loose if its type may yet turn out not to
   * fit.
   */
  private record Unified(@Nullable Type type, boolean yesIsLoose, boolean noIsLoose) {
    static Unified of(Value yes, Value no) {
      return new Unified(commonType(yes, no), mayNotUnify(yes, no), mayNotUnify(no, yes));
    }
  }

  Value choose(Expression.Conditional conditional) {
    ExpressionEvaluation.Attempt rest = evaluation.attempt(conditional.otherwise(), scope);
    for (int i = conditional.branches().size() - 1; i >= 0; i--) {
      Expression.Branch branch = conditional.branches().get(i);
      ExpressionEvaluation.Attempt otherwise = rest;
      SourceRange results = branch.result().range().through(conditional.range());
      rest = evaluation.attempt(() -> choose(branch, otherwise, results));
    }
    return evaluation.adopt(rest);
  }

  private Value choose(
      Expression.Branch branch, ExpressionEvaluation.Attempt no, SourceRange results) {
    ExpressionEvaluation.Attempt yes = evaluation.attempt(branch.result(), scope);
    Value given = evaluation.value(branch.condition(), scope);
    Value condition =
        evaluation.require(
            given,
            Type.BOOL,
            branch.condition().range(),
            given.isNull() ? "Null condition" : "Incorrect condition type",
            "The condition");
    List<Value> both = List.of(yes.value(), no.value());
    Unified unified = UNIFIED.of(branch, both, () -> Unified.of(yes.value(), no.value()));
    Type type = unified.type();
    if (type == null) {
      return evaluation.fail(results, INCONSISTENT, mismatch(yes.value(), no.value()));
    }
    evaluation.doubtIf(
        (unified.yesIsLoose() && !yes.failed()) || (unified.noIsLoose() && !no.failed()));
    Value result;
    if (condition.isKnown()) {
      Value chosen = evaluation.adopt(condition.asBool() ? yes : no);
      try {
        result =
            CONVERTED.of(
                condition.asBool() ? branch.result() : branch,
                both,
                () -> Conversions.convert(chosen, type));
      } catch (ValueException problem) {
        return evaluation.fail(
            results,
            INCONSISTENT,
            "The chosen result does not suit the other's type: "
                + evaluation.reason(problem)
                + ".");
      }
    } else {
      evaluation.doubtIf(yes.failed() || no.failed() || yes.mayStillFail() || no.mayStillFail());
      evaluation.doubtIf(evaluation.isCaught() && !(converts(yes, type) && converts(no, type)));
      result = RefinedUnknowns.either(yes.value(), no.value(), type, condition);
      result = result.mark(NoStoreMarks.in(yes.value())).mark(NoStoreMarks.in(no.value()));
    }
    return result.mark(condition.marks()).mark(yes.value().marks()).mark(no.value().marks());
  }

  private static @Nullable Type commonType(Value yes, Value no) {
    if (isBareNull(yes) || isBareNull(no)) {
      return isBareNull(yes) ? no.type() : yes.type();
    }
    if (ExpressionEvaluation.isUntyped(yes) || ExpressionEvaluation.isUntyped(no)) {
      return Type.DYNAMIC;
    }
    return yes.type().equals(no.type())
        ? yes.type()
        : Unification.unify(List.of(yes.type(), no.type()));
  }

  private static boolean mayNotUnify(Value one, Value other) {
    return !one.isWhollyKnown() && !isBareNull(other) && LateFailures.hasUntypedUnknown(one);
  }

  private static boolean converts(ExpressionEvaluation.Attempt result, Type type) {
    try {
      Conversions.convert(result.value(), type);
      return true;
    } catch (ValueException unsuitable) {
      return false;
    }
  }

  private static boolean isBareNull(Value value) {
    return value.isNull() && value.type().isDynamic();
  }

  /** Names the first place where the types part. An object's keys may be secret. */
  private String mismatch(Value yes, Value no) {
    boolean secret = Marks.holdsSecret(yes) || Marks.holdsSecret(no) || evaluation.inMarkedLoop();
    Type one = yes.type();
    Type other = no.type();
    Path path = Path.ROOT;
    for (String name; !secret && (name = clashingAttribute(one, other)) != null; ) {
      path = path.attribute(name);
      one = Objects.requireNonNull(((Type.ObjectOf) one).attributes().get(name));
      other = Objects.requireNonNull(((Type.ObjectOf) other).attributes().get(name));
    }
    return "The true and false results must convert to one type, but "
        + (path.isRoot() ? "" : "at " + Quoting.printable(path.toString()) + " ")
        + "one is "
        + describe(one, secret)
        + " and the other is "
        + describe(other, secret)
        + ".";
  }

  private static @Nullable String clashingAttribute(Type one, Type other) {
    if (one instanceof Type.ObjectOf left && other instanceof Type.ObjectOf right) {
      for (Map.Entry<String, Type> entry : left.attributes().entrySet()) {
        Type twin = right.attributes().get(entry.getKey());
        if (twin != null && Unification.unify(List.of(entry.getValue(), twin)) == null) {
          return entry.getKey();
        }
      }
    }
    return null;
  }

  private static String describe(Type type, boolean secret) {
    String spelling = type.toString();
    return secret || spelling.length() > 200 ? type.friendlyName() : Quoting.printable(spelling);
  }
}
