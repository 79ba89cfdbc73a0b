package dev.tenon.client.internal.hcl;

import dev.tenon.client.internal.hcl.operators.Operators;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.List;

/**
 * Judges whether something that worked on unknowns could fail once they are known, which is what
 * {@code try} and {@code can} must wait for. In doubt, the answer is that it could.
 */
final class LateFailures {
  private LateFailures() {}

  /** Whether a value that converted to a primitive will still do so, and not be null. */
  static boolean surelyConverts(Value value, Type type) {
    return value.isKnown()
        || (value.refinements().notNull()
            && (value.type().equals(type)
                || (type.equals(Type.STRING) && value.type().isPrimitive())));
  }

  /** With an infinity or a zero on the other side, arithmetic may have no result. */
  static boolean operatorMayFail(Operators operator, Value left, Value right) {
    if (left.isKnown() && right.isKnown()) {
      return false;
    }
    Value known = left.isKnown() ? left : right;
    return switch (operator) {
      case ADD, SUBTRACT -> !known.isKnown() || known.isInfinite();
      case MULTIPLY, DIVIDE ->
          !known.isKnown() || known.isInfinite() || known.asNumber().signum() == 0;
      case AND, OR -> known.isNull();
      default -> operator == Operators.MODULO;
    };
  }

  static boolean callMayFail(String name, List<Value> arguments, Value result) {
    for (Value argument : arguments) {
      if (!argument.isWhollyKnown()) {
        return !onlyCarries(name, arguments, result);
      }
    }
    return false;
  }

  /** Whether the function accepts whatever the unknowns in these arguments turn out to be. */
  private static boolean onlyCarries(String name, List<Value> arguments, Value result) {
    Value first = arguments.get(0);
    boolean shapesKnown = arguments.stream().allMatch(Value::isKnown);
    return switch (name) {
      case "sensitive", "nonsensitive", "issensitive", "ephemeralasnull" -> true;
      case "merge", "keys", "values", "element", "slice", "reverse", "coalescelist" -> shapesKnown;
      case "length" -> ExpressionEvaluation.isNeverNull(first);
      case "zipmap" -> shapesKnown && first.isWhollyKnown();
      case "lookup" ->
          first.isKnown()
              && arguments.get(1).isKnown()
              && (first.isObject() || arguments.get(arguments.size() - 1).isWhollyKnown());
      case "concat" ->
          shapesKnown
              && (arguments.stream().anyMatch(Value::isTuple) || allTypesDecided(arguments));
      case "tolist", "toset", "tomap", "flatten", "chunklist", "setunion" ->
          shapesKnown && result.isKnown() && allTypesDecided(arguments);
      case "tostring" -> first.type().isPrimitive();
      case "sort" -> shapesKnown && first.elements().stream().allMatch(LateFailures::isSurelyText);
      case "upper",
          "lower",
          "title",
          "trimspace",
          "chomp",
          "strrev",
          "base64encode",
          "urlencode",
          "md5",
          "sha1",
          "sha256",
          "sha512",
          "trimprefix",
          "trimsuffix",
          "startswith",
          "endswith",
          "strcontains",
          "split" ->
          arguments.stream().allMatch(LateFailures::isSurelyText);
      default -> false;
    };
  }

  private static boolean isSurelyText(Value value) {
    return surelyConverts(value, Type.STRING);
  }

  private static boolean allTypesDecided(List<Value> values) {
    return values.stream().noneMatch(LateFailures::hasUntypedUnknown);
  }

  static boolean hasUntypedUnknown(Value value) {
    if (value.isWhollyKnown()) {
      return false;
    }
    if (!value.isKnown()) {
      return value.type().hasDynamic();
    }
    return Parts.of(value).stream().anyMatch(LateFailures::hasUntypedUnknown);
  }
}
