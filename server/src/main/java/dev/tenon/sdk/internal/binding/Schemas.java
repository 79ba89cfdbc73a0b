package dev.tenon.sdk.internal.binding;

import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Attribute.Flag;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Docs;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.sdk.Deprecation;
import dev.tenon.sdk.Description;
import java.lang.reflect.AnnotatedElement;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Describes records to hosts. */
public final class Schemas {
  private Schemas() {}

  /** What an annotated record or component says about itself. */
  public static Docs docs(AnnotatedElement element) {
    Description description = element.getAnnotation(Description.class);
    Deprecation deprecation = element.getAnnotation(Deprecation.class);
    return new Docs(
        description == null ? "" : description.value(),
        description != null,
        deprecation != null,
        deprecation == null ? "" : deprecation.value());
  }

  /** Whether leaving a block of this shape out is an error of structure. */
  static boolean mustBeWritten(RecordSchema shape) {
    return shape.isChoice()
        || shape.inlined().stream().anyMatch(it -> it.shape().isChoice() && !it.isOptional())
        || shape.members().stream().anyMatch(Schemas::mustBeWritten);
  }

  /** Whether leaving this member out is an error of structure. */
  public static boolean mustBeWritten(Member member) {
    NestedRecords nest = member.nest();
    return (member.has(MemberTrait.BLOCK) && nest != null)
        ? nest.schema().minItems() > 0
        : (member.has(MemberTrait.REQUIRED) && member.variables().isEmpty());
  }

  static Block block(Class<?> record, List<Member> members, SchemaPosition position) {
    Map<String, Attribute> attributes = new HashMap<>();
    Map<String, Nested> blocks = new HashMap<>();
    for (Member member : members) {
      NestedRecords nest = member.nest();
      Nested nested = nest == null ? null : forHosts(nest);
      Docs docs = docs(member.component());
      if (nested != null && member.has(MemberTrait.BLOCK)) {
        blocks.put(
            member.name(),
            (docs.deprecated() || !docs.description().isEmpty())
                ? described(nested, docs)
                : nested);
      } else {
        attributes.put(
            member.name(),
            new Attribute(member.codec().type(), nested, flags(member, position), docs));
      }
    }
    return new Block(attributes, blocks, docs(record));
  }

  /**
   * A host compares keys as they are written. It would fail to pair a member whose key is left to
   * its default or respelled, and so to apply {@code ignore_changes}. It does better by likeness.
   */
  private static Nested forHosts(NestedRecords nest) {
    Nested own = nest.schema();
    boolean isLiteral =
        nest.shape().members().stream()
            .filter(member -> member.has(MemberTrait.KEY))
            .noneMatch(key -> key.defaultValue() != null || key.has(MemberTrait.SPELLINGS));
    return isLiteral
        ? own
        : new Nested(own.nesting(), own.block(), own.minItems(), own.maxItems(), List.of());
  }

  private static Nested described(Nested nested, Docs docs) {
    Block block = new Block(nested.block().attributes(), nested.block().blocks(), docs);
    return new Nested(nested.nesting(), block, nested.minItems(), nested.maxItems(), nested.keys());
  }

  private static Set<Flag> flags(Member member, SchemaPosition position) {
    Set<Flag> flags = EnumSet.noneOf(Flag.class);
    if (member.has(MemberTrait.CONFIGURABLE) && !position.inComputed()) {
      flags.add(mustBeWritten(member) ? Flag.REQUIRED : Flag.OPTIONAL);
    }
    // Hosts let a plan put a value in place of a null only if the attribute is computed.
    if (member.has(MemberTrait.COMPUTED)
        || position.inComputed()
        || (member.defaultValue() != null && position.role().hasResults())) {
      flags.add(Flag.COMPUTED);
    }
    if (member.has(MemberTrait.SENSITIVE)) {
      flags.add(Flag.SENSITIVE);
    }
    if (member.has(MemberTrait.WRITE_ONLY) || position.inWriteOnly()) {
      flags.add(Flag.WRITE_ONLY);
    }
    if (member.has(MemberTrait.MAY_GO_UNSTORED)) {
      flags.add(Flag.MAY_GO_UNSTORED);
    }
    return flags;
  }
}
