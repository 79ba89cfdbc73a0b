package dev.tenon.client.internal.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Schemas, values and edits. The alphabets are small, so that members of a set are often alike. */
final class RandomValues {
  private static final List<String> WORDS = List.of("a", "b", "c", "d");
  private static final List<String> NAMES = List.of("id", "name", "p", "q", "r", "tags");

  private final Random random;

  RandomValues(long seed) {
    random = new Random(seed);
  }

  /** Lists of blocks are left out: as in OpenTofu, their text does not tell a position. */
  Block schema(int depth, boolean withBlocks) {
    Map<String, Attribute> attributes = new TreeMap<>();
    Map<String, Nested> blocks = new TreeMap<>();
    for (int i = 1 + random.nextInt(4); i > 0; i--) {
      int kind = depth == 0 ? 0 : random.nextInt(4);
      if (kind == 3 && withBlocks) {
        blocks.put("block" + i, nested(depth, true));
      } else if (kind == 2) {
        attributes.put(pick(NAMES), Attribute.of(nested(depth, false), Attribute.Flag.OPTIONAL));
      } else {
        attributes.put(pick(NAMES), Attribute.of(type(depth), Attribute.Flag.OPTIONAL));
      }
    }
    return Block.of(attributes, blocks);
  }

  private Nested nested(int depth, boolean isBlock) {
    Nesting nesting = pick(List.of(Nesting.SET, Nesting.SET, Nesting.MAP, Nesting.SINGLE));
    return Nested.of(nesting, schema(depth - 1, isBlock));
  }

  private Type type(int depth) {
    return switch (random.nextInt(depth == 0 ? 4 : 9)) {
      case 0, 1 -> Type.STRING;
      case 2 -> Type.NUMBER;
      case 3 -> Type.BOOL;
      case 4 -> Type.list(type(depth - 1));
      case 5 -> Type.map(type(depth - 1));
      case 6 -> Type.set(type(depth - 1));
      case 7 -> Type.set(schema(depth - 1, false).type());
      default -> schema(depth - 1, false).type();
    };
  }

  Value object(Block block) {
    return value(block.type());
  }

  private Value value(Type type) {
    if (type instanceof Type.ObjectOf object) {
      Map<String, Value> parts = new TreeMap<>();
      object.attributes().forEach((name, inner) -> parts.put(name, attribute(name, inner)));
      return Value.object(parts);
    }
    if (type instanceof Type.CollectionOf collection) {
      return grown(collection, new TreeMap<>(), random.nextInt(5));
    }
    if (type.equals(Type.STRING)) {
      return switch (random.nextInt(6)) {
        case 0 -> Value.of(pick(WORDS) + "\n" + pick(WORDS) + "\n" + pick(WORDS) + "\n");
        case 1 -> json(container(2));
        default -> Value.of(pick(WORDS));
      };
    }
    return type.equals(Type.BOOL)
        ? Value.of(random.nextBoolean())
        : Value.of(random.nextInt(4) - 1);
  }

  private Value attribute(String name, Type type) {
    boolean nullable = !name.startsWith("block") || type instanceof Type.ObjectOf;
    return nullable && random.nextInt(6) == 0 ? Value.nullOf(type) : value(type);
  }

  private Value container(int depth) {
    Map<String, Value> parts = new TreeMap<>();
    for (int i = random.nextInt(4); i > 0; i--) {
      List<Value> leaves =
          List.of(Value.of("a"), Value.of(""), Value.of(1), Value.nullOf(Type.DYNAMIC));
      parts.put(
          pick(WORDS), depth > 0 && random.nextBoolean() ? container(depth - 1) : pick(leaves));
    }
    return random.nextInt(3) > 0 ? Value.object(parts) : Value.tuple(List.copyOf(parts.values()));
  }

  static Value json(Value document) {
    return Value.of(new String(JsonCodec.encode(document, document.type()), UTF_8));
  }

  /** Some parts change, come, go or become unknown, and the rest stay. */
  Value edit(Value old) {
    Type type = old.type();
    if (old.isNull() || type.isPrimitive()) {
      return random.nextInt(3) == 0 ? value(type) : old;
    }
    Map<String, Value> parts = new TreeMap<>();
    if (type instanceof Type.CollectionOf collection) {
      Parts.forEach(
          old,
          (step, part) -> {
            String key = old.hasEntries() ? Parts.nameOf(step) : "b" + parts.size();
            if (random.nextInt(8) > 0) {
              parts.put(key, random.nextBoolean() ? edit(part) : part);
            }
          });
      return grown(collection, parts, random.nextInt(3) / 2);
    }
    old.entries()
        .forEach(
            (name, part) -> {
              int luck = random.nextInt(30);
              if (luck == 0 && !name.startsWith("block")) {
                parts.put(name, Value.unknown(part.type()));
              } else {
                parts.put(name, luck == 1 ? attribute(name, part.type()) : edit(part));
              }
            });
    return Value.object(parts);
  }

  private Value grown(Type.CollectionOf type, Map<String, Value> parts, int more) {
    for (int i = 0; i < more; i++) {
      parts.put(pick(WORDS), value(type.element()));
    }
    if (type instanceof Type.MapOf) {
      return Value.map(type.element(), parts);
    }
    return type instanceof Type.SetOf
        ? Value.set(type.element(), parts.values())
        : Value.list(type.element(), List.copyOf(parts.values()));
  }

  private <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
