package dev.tenon.testkit.conformance;

import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.lifecycle.Problem;
import dev.tenon.proto.internal.lifecycle.SchemaValues;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.secrets.Redactor;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.List;

/** Treats every attribute that may go unstored as if it were named in {@code no_store}. */
final class AssumedNoStore {
  private AssumedNoStore() {}

  static List<Path> paths(Block block) {
    List<Path> paths = new ArrayList<>();
    for (String name : block.type().attributes().keySet()) {
      Attribute attribute = block.attributes().get(name);
      Nested nested = block.nested(name);
      if (attribute != null && attribute.mayGoUnstored()) {
        paths.add(Path.of(name));
      } else if (nested != null && nested.block().anyAttribute(Attribute.Flag.MAY_GO_UNSTORED)) {
        Path member = Members.isSingle(nested) ? Path.of(name) : Path.of(name).then(Context.EVERY);
        paths(nested.block()).forEach(inner -> paths.add(member.then(inner)));
      }
    }
    return paths;
  }

  /** Whether an object of this configuration has any value to leave out. */
  static boolean appliesTo(Block block, Value config) {
    Value computed = SchemaValues.deferredRead(block, config);
    return !stored(block, computed).equals(computed);
  }

  /** The object as the state holds it. */
  static Value stored(Block block, Value object) {
    return Members.mapAttributes(
        block,
        object,
        (attribute, part) -> attribute.mayGoUnstored() ? Value.nullOf(attribute.type()) : part);
  }

  /** The unstored strings of an object that are long enough to look for. */
  static Redactor textsOf(Block block, Value source) {
    Redactor unstored = new Redactor();
    Members.mapAttributes(
        block,
        source,
        (attribute, part) -> {
          if (attribute.mayGoUnstored()) {
            Redactor.forEachText(part, unstored::add);
          }
          return part;
        });

    return unstored;
  }

  /** The places in which a state would hold a copy of one of these. */
  static List<Problem> echoes(Block block, Redactor unstored, RemoteObject object) {
    List<Problem> found = new ArrayList<>();
    Parts.forEach(
        stored(block, object.value()),
        (step, part) -> {
          List<String> texts = new ArrayList<>();
          Redactor.forEachText(part, texts::add);
          if (texts.stream().anyMatch(unstored::occursIn)) {
            found.add(new Problem(Path.ROOT.then(step), "it holds an unstored value"));
          }
        });
    if (unstored.occursIn(object.privateData().asUtf8())) {
      found.add(new Problem(Path.ROOT, "the private data holds an unstored value"));
    }
    return found;
  }
}
