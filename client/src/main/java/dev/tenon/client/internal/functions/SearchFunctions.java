package dev.tenon.client.internal.functions;

import com.google.common.collect.Iterables;
import dev.tenon.client.internal.hcl.convert.Conversions;
import dev.tenon.client.internal.hcl.convert.Lengths;
import dev.tenon.client.internal.hcl.convert.Unification;
import dev.tenon.client.internal.hcl.number.BinaryFloat;
import dev.tenon.client.internal.hcl.operators.Equality;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Functions that look through their arguments for one that qualifies. */
final class SearchFunctions {
  private static final Type ANY_LIST = Type.list(Type.DYNAMIC);

  private SearchFunctions() {}

  static Builtin named(String name) {
    Parameter bools = Parameter.of("list", Type.list(Type.BOOL)).orPartlyUnknown();
    Parameter list = Parameter.any("list").orUnknown();
    Parameter value = Parameter.any("value").orUnknown();
    Parameter vals = Parameter.any("vals").orNull().orUnknown();
    return switch (name) {
      case "alltrue" -> Builtin.of(Type.BOOL, arguments -> allTrue(arguments.get(0)), bools);
      case "anytrue" -> Builtin.of(Type.BOOL, arguments -> anyTrue(arguments.get(0)), bools);
      case "coalesce" -> Builtin.of(Type.DYNAMIC, SearchFunctions::coalesce).repeating(vals);
      case "coalescelist" -> Builtin.of(Type.DYNAMIC, SearchFunctions::firstFilled).repeating(vals);
      case "contains" -> Builtin.of(Type.BOOL, SearchFunctions::contains, list, value);
      case "index" -> Builtin.of(Type.NUMBER, SearchFunctions::index, list, value);
      case "one" -> Builtin.of(Type.DYNAMIC, SearchFunctions::one, list);
      case "matchkeys" ->
          Builtin.of(
              ANY_LIST,
              SearchFunctions::matchKeys,
              Parameter.of("values", ANY_LIST).orUnknown(),
              Parameter.of("keys", ANY_LIST).orUnknown(),
              Parameter.of("searchset", ANY_LIST).orUnknown());
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static Value allTrue(Value list) {
    for (Value element : list.elements()) {
      if (!element.isKnown()) {
        return CommonResults.some(Type.BOOL);
      }
      if (element.isNull() || !element.asBool()) {
        return Value.of(false);
      }
    }
    return Value.of(true);
  }

  private static Value anyTrue(Value list) {
    boolean found = list.elements().stream().anyMatch(item -> item.isPresent() && item.asBool());
    return found || list.isWhollyKnown() ? Value.of(found) : CommonResults.some(Type.BOOL);
  }

  private static Value coalesce(CallArguments arguments) {
    Type common = Unification.unify(arguments.all().stream().map(Value::type).toList());
    if (common == null) {
      throw new ValueException("one or more arguments, all of the same type, are required");
    }
    for (Value given : arguments.all()) {
      Value value = CommonResults.spelledOut(Conversions.convert(given, common));
      if (!value.isKnown()) {
        return CommonResults.some(
            arguments.all().stream().anyMatch(ValueKinds::isUntypedUnknown)
                ? Type.DYNAMIC
                : common);
      }
      if (value.isPresent() && !value.equals(Value.of(""))) {
        return value;
      }
    }
    throw new ValueException("every argument is null or an empty string");
  }

  private static Value firstFilled(CallArguments arguments) {
    for (int i = 0; i < arguments.size() && arguments.get(i).isKnown(); i++) {
      ValueKinds.ordered(arguments, i);
    }
    for (Value list : arguments.all()) {
      if (!list.isKnown()) {
        return Value.unknown(Type.DYNAMIC);
      }
      if (list.isPresent() && !list.elements().isEmpty()) {
        return list;
      }
    }
    throw new ValueException("no argument has any elements");
  }

  private static Value contains(CallArguments arguments) {
    Value wanted = arguments.get(1);
    if (!arguments.get(0).isKnown() || !wanted.isKnown()) {
      return CommonResults.some(Type.BOOL);
    }
    Value list = ValueKinds.sequence(arguments, 0);
    if (isWorthIndexing(list, wanted)) {
      return Value.of(Positions.of(wanted, list) >= 0);
    }
    boolean undecided = false;
    for (Value element : list.elements()) {
      Equality found = Equality.of(wanted, element);
      if (found == Equality.EQUAL) {
        return Value.of(true);
      }
      undecided |= found == Equality.UNDECIDED;
    }
    return undecided ? CommonResults.some(Type.BOOL) : Value.of(false);
  }

  private static boolean isWorthIndexing(Value list, Value wanted) {
    return list.elements().size() >= Positions.SHORTEST
        && list.isWhollyKnown()
        && wanted.isWhollyKnown();
  }

  private static Value index(CallArguments arguments) {
    if (!arguments.get(0).isKnown() || !arguments.get(1).isKnown()) {
      return CommonResults.some(Type.NUMBER);
    }
    Value list = ValueKinds.ordered(arguments, 0);
    Value wanted = arguments.get(1);
    int position =
        isWorthIndexing(list, wanted)
            ? Positions.of(wanted, list)
            : Iterables.indexOf(
                list.elements(), item -> Equality.of(item, wanted) != Equality.DIFFERENT);
    if (position < 0) {
      throw new ValueException("the list has no such element");
    }
    return Equality.of(list.elements().get(position), wanted) == Equality.EQUAL
        ? BinaryFloat.count(position)
        : CommonResults.some(Type.NUMBER);
  }

  private static Value one(CallArguments arguments) {
    Value list = ValueKinds.sequence(arguments, 0);
    if (Lengths.least(list) > 1) {
      throw arguments.invalid(0, "it must have no more than one element");
    }
    if (list.isKnown() && list.elements().size() == 1) {
      return list.elements().get(0);
    }
    Type type = list.type() instanceof Type.CollectionOf kind ? kind.element() : Type.DYNAMIC;
    return Lengths.most(list) == 0 ? Value.nullOf(type) : Value.unknown(type);
  }

  private static Value matchKeys(CallArguments arguments) {
    Value values = arguments.get(0);
    Type common = Unification.unify(List.of(arguments.get(1).type(), arguments.get(2).type()));
    if (common == null) {
      throw arguments.invalid(2, "it must have the same type as the keys");
    }
    boolean known = arguments.all().stream().allMatch(Value::isKnown);
    if (known && values.elements().size() != arguments.get(1).elements().size()) {
      throw arguments.invalid(1, "there must be as many keys as values");
    }
    if (known && arguments.get(2).elements().isEmpty()) {
      return Parts.withElements(values, List.of());
    }
    if (!arguments.all().stream().allMatch(Value::isWhollyKnown)) {
      return CommonResults.sized(values.type(), 0, Lengths.most(values));
    }
    List<Value> keys = Conversions.convert(arguments.get(1), common).elements();
    Set<Value> wanted = new HashSet<>(Conversions.convert(arguments.get(2), common).elements());
    return Parts.withElements(
        values,
        IntStream.range(0, keys.size())
            .filter(i -> wanted.contains(keys.get(i)))
            .mapToObj(values.elements()::get)
            .toList());
  }
}
