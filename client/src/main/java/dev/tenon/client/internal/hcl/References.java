package dev.tenon.client.internal.hcl;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What an expression or a body needs from its scope, in source order.
 *
 * @param traversals every reference but those to the variables of its own loops
 * @param calls the calls of namespaced functions, other than {@code core::}
 */
public record References(List<Traversal> traversals, List<Expression.Call> calls) {
  public static final References NONE = new References(List.of(), List.of());

  public References {
    traversals = List.copyOf(traversals);
    calls = List.copyOf(calls);
  }

  public static References of(Expression expression) {
    List<Traversal> traversals = new ArrayList<>();
    List<Expression.Call> calls = new ArrayList<>();
    new Search(traversals, calls).visit(expression, Set.of());
    return new References(traversals, calls);
  }

  /** All of these, one after another. */
  public static References concat(List<References> parts) {
    List<Traversal> traversals = new ArrayList<>();
    List<Expression.Call> calls = new ArrayList<>();
    for (References part : parts) {
      traversals.addAll(part.traversals);
      calls.addAll(part.calls);
    }
    return new References(traversals, calls);
  }

  /** These references, but for those that start with one of the names. */
  public References without(Set<String> roots) {
    return roots.isEmpty()
        ? this
        : new References(
            traversals.stream().filter(found -> !roots.contains(found.root())).toList(), calls);
  }

  private record Search(List<Traversal> traversals, List<Expression.Call> calls) {
    void visit(Expression expression, Set<String> bound) {
      if (expression instanceof Expression.Reference reference) {
        if (!bound.contains(reference.traversal().root())) {
          traversals.add(reference.traversal());
        }
        return;
      }
      if (expression instanceof Expression.Call call
          && call.name().contains("::")
          && !call.name().startsWith("core::")) {
        calls.add(call);
      }
      List<Expression> children = Children.of(expression);
      if (expression instanceof Expression.For loop) {
        visit(loop.collection(), bound);
        Set<String> inner = new HashSet<>(bound);
        inner.add(loop.valueName());
        if (loop.keyName() != null) {
          inner.add(loop.keyName());
        }
        children.subList(1, children.size()).forEach(child -> visit(child, inner));
      } else {
        for (Expression child : children) {
          visit(child, bound);
        }
      }
    }
  }
}
