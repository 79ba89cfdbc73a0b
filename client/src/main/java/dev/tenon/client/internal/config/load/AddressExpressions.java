package dev.tenon.client.internal.config.load;

import dev.tenon.client.internal.address.Addresses;
import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.Target;
import dev.tenon.client.internal.config.ReplaceTrigger;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.client.internal.hcl.Expressions;
import dev.tenon.client.internal.hcl.Traversal;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.ArrayList;
import java.util.List;

/** Reads expressions that are addresses, not values. */
final class AddressExpressions {
  private AddressExpressions() {}

  /** The names and keys of {@code a.b[key].c}, the first name included; empty for another form. */
  static List<ReplaceTrigger.Step> steps(Expression written) {
    List<ReplaceTrigger.Step> steps = new ArrayList<>();
    return addSteps(Expressions.nativeForm(written), steps) ? steps : List.of();
  }

  private static boolean addSteps(Expression expression, List<ReplaceTrigger.Step> steps) {
    if (expression instanceof Expression.Reference reference) {
      steps.add(named(reference.traversal().root()));
      for (Traversal.Step step : reference.traversal().steps()) {
        if (step instanceof Traversal.Attribute attribute) {
          steps.add(named(attribute.name()));
        } else if (step instanceof Traversal.Index index) {
          steps.add(keyed(new Expression.Literal(index.key(), index.range())));
        } else {
          return false;
        }
      }
      return true;
    }
    // The parser takes the name of the provider "null" for a value.
    String keyword = Expressions.asKeyword(expression);
    if (keyword != null) {
      return steps.add(named(keyword));
    }
    if (!(expression instanceof Expression.Access access) || !addSteps(access.source(), steps)) {
      return false;
    }
    for (Expression.Accessor accessor : access.accessors()) {
      if (accessor instanceof Expression.GetAttribute attribute) {
        steps.add(named(attribute.name()));
      } else if (accessor instanceof Expression.GetIndex index) {
        steps.add(keyed(index.key()));
      } else {
        return false;
      }
    }
    return true;
  }

  /** An address whose keys are all literals. */
  static Target target(Expression written) {
    Traversal traversal = Expressions.traversal(written);
    StringBuilder text = new StringBuilder(traversal.root());
    for (Traversal.Step step : traversal.steps()) {
      if (step instanceof Traversal.Attribute attribute) {
        text.append('.').append(attribute.name());
      } else if (step instanceof Traversal.Index index) {
        text.append(key(index.key()));
      }
    }
    return Addresses.target(text.toString());
  }

  static InstanceKey key(Value literal) {
    if (literal.isPresent() && literal.type().equals(Type.STRING)) {
      return new InstanceKey.Name(literal.asString());
    }
    try {
      return new InstanceKey.Index(literal.asNumber().intValueExact());
    } catch (ValueException | ArithmeticException e) {
      throw Problems.failure("Invalid key", "A key is a string or a whole number.");
    }
  }

  private static ReplaceTrigger.Step named(String name) {
    return new ReplaceTrigger.Step(name, null);
  }

  private static ReplaceTrigger.Step keyed(Expression key) {
    return new ReplaceTrigger.Step("", key);
  }
}
