package dev.tenon.client.internal.hcl;

import dev.tenon.client.internal.hcl.convert.Lengths;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.value.Refinements;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates references, attributes, indexes and splats. */
record AccessEvaluator(ExpressionEvaluation evaluation, Scope scope) {
  private static final Memo<Value> RECENT = new Memo<>();

  Value reference(Traversal traversal, @Nullable Projection projection) {
    Scope.Resolved start;
    try {
      start = projection == null ? scope.resolve(traversal) : scope.resolve(traversal, projection);
    } catch (DiagnosticException problem) {
      return evaluation.fail(problem, traversal.range());
    }
    Value value = start.value();
    int errors = evaluation.errorCount();
    Indexing indexing = new Indexing(evaluation);
    for (int i = start.steps(); i < traversal.steps().size(); i++) {
      Traversal.Step step = traversal.steps().get(i);
      value =
          step instanceof Traversal.Attribute attribute
              ? indexing.attribute(value, attribute.name(), step.range())
              : indexing.index(value, ((Traversal.Index) step).key(), step.range());
      if (evaluation.errorCount() > errors) {
        return ExpressionEvaluation.ANYTHING;
      }
    }
    return value.isKnown() || value.cause() != null
        ? value
        : value.withCause(new Value.Cause(traversal.toString(), ""));
  }

  Value access(Expression.Access access) {
    Value source =
        access.source() instanceof Expression.Reference name
            ? evaluation.reference(name, Projection.of(access), scope)
            : evaluation.value(access.source(), scope);
    return follow(source, access.accessors(), access);
  }

  private Value follow(Value source, List<Expression.Accessor> accessors, Expression.Access whole) {
    Value value = source;
    Indexing indexing = new Indexing(evaluation);
    for (Expression.Accessor accessor : accessors) {
      if (accessor instanceof Expression.GetAttribute attribute) {
        value = indexing.attribute(value, attribute.name(), accessor.range());
      } else if (accessor instanceof Expression.GetIndex index) {
        value = indexing.index(value, evaluation.value(index.key(), scope), accessor.range());
      } else {
        value = splat(value, (Expression.Splat) accessor, whole);
      }
    }
    return value.isKnown() || value.cause() != null
        ? value
        : value.withCause(UnknownCauses.naming(whole));
  }

  private Value splat(Value source, Expression.Splat splat, Expression.Access whole) {
    boolean isSequence =
        source.isPresent()
            ? source.hasElements()
            : source.isSet() || source.isTuple() || source.type() instanceof Type.ListOf;
    if (source.isNull()) {
      return isSequence
          ? evaluation.fail(
              splat.range(), "Splat of null value", "A null list, set or tuple has no elements.")
          : Value.tuple(List.of()).mark(source.marks());
    }
    if (!isSequence) {
      Value only = follow(source, splat.each(), whole);
      evaluation.doubtIf(ExpressionEvaluation.isUntyped(source));
      // An unknown that may be null gives no element or one.
      return ExpressionEvaluation.derived(
          ExpressionEvaluation.isNeverNull(source)
              ? Value.tuple(List.of(only))
              : ExpressionEvaluation.ANYTHING,
          source);
    }
    if (!source.isKnown()) {
      evaluation.doubtIf(!ExpressionEvaluation.isNeverNull(source));
      return ExpressionEvaluation.derived(ofUnknownSequence(source, splat, whole), source);
    }
    Value remembered = Memo.isLarge(source) ? RECENT.recall(splat, List.of(source)) : null;
    if (remembered != null) {
      return remembered;
    }
    int errors = evaluation.errorCount();
    Value result = ofElements(source, splat, whole).mark(source.marks());
    if (Memo.isLarge(source)
        && evaluation.errorCount() == errors
        && dependsOnSourceAlone(splat, source, result)) {
      RECENT.remember(splat, List.of(source), result);
    }
    return result;
  }

  /** It must use no scope, and take no step into an unknown, which {@code try} has to hear of. */
  private static boolean dependsOnSourceAlone(Expression.Splat splat, Value source, Value result) {
    return splat.each().stream().allMatch(Expression.GetAttribute.class::isInstance)
        && (result.isWhollyKnown()
            || (splat.each().size() == 1 && source.elements().stream().allMatch(Value::isKnown)));
  }

  private Value ofElements(Value source, Expression.Splat splat, Expression.Access whole) {
    List<Value> results = new ArrayList<>(source.elements().size());
    int errors = evaluation.errorCount();
    for (Value element : source.elements()) {
      results.add(follow(element, splat.each(), whole));
      if (evaluation.errorCount() > errors) {
        return ExpressionEvaluation.ANYTHING;
      }
    }
    if (source.isTuple()) {
      return Value.tuple(results);
    }
    if (results.isEmpty()) {
      Type element = ((Type.CollectionOf) source.type()).element();
      return Value.list(follow(Value.unknown(element), splat.each(), whole).type(), results);
    }
    Type first = results.get(0).type();
    return results.stream().allMatch(result -> result.type().equals(first))
        ? Value.list(first, results)
        : Value.tuple(results);
  }

  private Value ofUnknownSequence(Value source, Expression.Splat splat, Expression.Access whole) {
    if (source.type() instanceof Type.CollectionOf collection) {
      Type element = follow(Value.unknown(collection.element()), splat.each(), whole).type();
      return RefinedUnknowns.settle(
          Type.list(element), Lengths.between(Lengths.least(source), Lengths.most(source)), source);
    }
    List<Type> types = new ArrayList<>();
    for (Type element : ((Type.TupleOf) source.type()).elements()) {
      types.add(follow(Value.unknown(element), splat.each(), whole).type());
    }
    return Value.unknown(Type.tuple(types), Refinements.NOT_NULL);
  }
}
