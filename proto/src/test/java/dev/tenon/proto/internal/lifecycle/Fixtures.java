package dev.tenon.proto.internal.lifecycle;

import static dev.tenon.proto.internal.schema.Attribute.Flag.COMPUTED;
import static dev.tenon.proto.internal.schema.Attribute.Flag.OPTIONAL;
import static dev.tenon.proto.internal.schema.Attribute.Flag.SENSITIVE;
import static dev.tenon.proto.internal.schema.Attribute.Flag.WRITE_ONLY;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One schema with every kind of part, and its values written as JSON. */
final class Fixtures {
  static final Block RULE =
      Block.of(
          Map.of(
              "name", Attribute.of(Type.STRING, OPTIONAL),
              "port", Attribute.of(Type.NUMBER, OPTIONAL),
              "zone", Attribute.of(Type.STRING, OPTIONAL, COMPUTED),
              "id", Attribute.of(Type.STRING, COMPUTED)),
          Map.of());

  static final Nested KEYED = new Nested(Nesting.SET, RULE, 0, 0, List.of("name"));

  static final Block THING =
      Block.of(
          Map.of(
              "name", Attribute.of(Type.STRING, OPTIONAL),
              "size", Attribute.of(Type.NUMBER, OPTIONAL, COMPUTED),
              "id", Attribute.of(Type.STRING, COMPUTED),
              "tags", Attribute.of(Type.map(Type.STRING), OPTIONAL),
              "password", Attribute.of(Type.STRING, OPTIONAL, SENSITIVE),
              "token", Attribute.of(Type.STRING, OPTIONAL, WRITE_ONLY),
              "inner", Attribute.of(Nested.of(Nesting.SINGLE, RULE), OPTIONAL, COMPUTED)),
          Map.of(
              "one", Nested.of(Nesting.SINGLE, RULE),
              "list", Nested.of(Nesting.LIST, RULE),
              "map", Nested.of(Nesting.MAP, RULE),
              "set", Nested.of(Nesting.SET, RULE),
              "keyed", KEYED));

  static final Value ABSENT = Value.nullOf(THING.type());

  private Fixtures() {}

  /**
   * From members with single quotes. {@code '?'} is an unknown string; blocks left out are empty.
   */
  static Value thing(String members) {
    Map<String, Value> all = new HashMap<>(THING.emptyValue().entries());
    parse(members, THING)
        .entries()
        .forEach(
            (name, value) ->
                all.merge(name, value, (empty, given) -> given.isNull() ? empty : given));
    return Value.object(all);
  }

  static Value rule(String members) {
    return parse(members, RULE);
  }

  static Value with(Value object, String name, Value value) {
    return Parts.update(object, Path.of(name), old -> value);
  }

  private static Value parse(String members, Block block) {
    String json = "{" + members.replaceAll("(\\w+):", "'$1':").replace('\'', '"') + "}";
    return withUnknowns(JsonCodec.decode(json.getBytes(UTF_8), block.type()));
  }

  private static Value withUnknowns(Value value) {
    return value.equals(Value.of("?"))
        ? Value.unknown(Type.STRING)
        : Parts.map(value, (step, part) -> withUnknowns(part));
  }
}
