package dev.tenon.client.internal.hcl;

import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Lists the expressions directly inside another. */
public final class Children {
  private Children() {}

  /** In source order, except that a loop's collection comes first. */
  public static List<Expression> of(Expression expression) {
    List<Expression> found = new ArrayList<>();
    if (expression instanceof Expression.Access access) {
      found.add(access.source());
      addKeys(access.accessors(), found);
    } else if (expression instanceof Expression.Operation operation) {
      found.add(operation.first());
      operation.rest().forEach(term -> found.add(term.operand()));
    } else if (expression instanceof Expression.Conditional conditional) {
      for (Expression.Branch branch : conditional.branches()) {
        Collections.addAll(found, branch.condition(), branch.result());
      }
      found.add(conditional.otherwise());
    } else if (expression instanceof Expression.ObjectOf object) {
      object.items().forEach(item -> Collections.addAll(found, item.key(), item.value()));
    } else if (expression instanceof Expression.For loop) {
      Collections.addAll(found, loop.collection(), loop.key(), loop.value(), loop.condition());
      found.removeIf(Objects::isNull);
    } else {
      return ofPlain(expression);
    }
    return found;
  }

  private static List<Expression> ofPlain(Expression expression) {
    if (expression instanceof Expression.Call call) {
      return call.arguments();
    } else if (expression instanceof Expression.TupleOf tuple) {
      return tuple.elements();
    } else if (expression instanceof Expression.Template template) {
      return template.parts();
    } else if (expression instanceof Expression.Parenthesized group) {
      return List.of(group.inner());
    } else if (expression instanceof Expression.Interpolation interpolation) {
      return List.of(interpolation.inner());
    } else if (expression instanceof Expression.Negation negation) {
      return List.of(negation.operand());
    } else if (expression instanceof Expression.Not not) {
      return List.of(not.operand());
    } else if (expression instanceof Expression.Repetition repetition) {
      return List.of(repetition.loop());
    }
    return expression instanceof Expression.JsonString text ? templateOf(text) : List.of();
  }

  private static List<Expression> templateOf(Expression.JsonString text) {
    try {
      return List.of(text.asTemplate());
    } catch (DiagnosticException reportedWhenEvaluated) {
      return List.of();
    }
  }

  private static void addKeys(List<Expression.Accessor> accessors, List<Expression> into) {
    for (Expression.Accessor accessor : accessors) {
      if (accessor instanceof Expression.GetIndex index) {
        into.add(index.key());
      } else if (accessor instanceof Expression.Splat splat) {
        addKeys(splat.each(), into);
      }
    }
  }
}
