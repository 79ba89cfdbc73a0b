package dev.tenon.client;

import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Docs;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.value.Type;
import java.util.Collections;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a provider says of a resource type, a data source, its settings, or an object nested in one
 * of those. Its texts are the provider's own, as plain text or Markdown. Immutable.
 */
public final class TypeSchema {
  private final Block block;

  TypeSchema(Block block) {
    this.block = block;
  }

  /** Its attributes and nested blocks, by name. */
  public SortedMap<String, Member> members() {
    SortedMap<String, Member> members = new TreeMap<>();
    block
        .attributes()
        .forEach((name, attribute) -> members.put(name, new Member(attribute, false)));
    block.blocks().forEach((name, nested) -> members.put(name, Member.ofBlock(nested)));
    return Collections.unmodifiableSortedMap(members);
  }

  /** What it is for; may be empty. */
  public String description() {
    return block.docs().description();
  }

  /** Present if it is deprecated: the provider's advice, which may be empty. */
  public Optional<String> deprecation() {
    return deprecationIn(block.docs());
  }

  private static Optional<String> deprecationIn(Docs docs) {
    return docs.deprecated() ? Optional.of(docs.deprecationMessage()) : Optional.empty();
  }

  /** An attribute or a nested block. */
  public static final class Member {
    private final Attribute attribute;
    private final boolean isBlock;

    private Member(Attribute attribute, boolean isBlock) {
      this.attribute = attribute;
      this.isBlock = isBlock;
    }

    private static Member ofBlock(Nested nested) {
      // The core holds a map of blocks to no least number.
      boolean isRequired = nested.minItems() > 0 && nested.nesting() != Nesting.MAP;
      Attribute.Flag flag = isRequired ? Attribute.Flag.REQUIRED : Attribute.Flag.OPTIONAL;
      return new Member(
          new Attribute(nested.attributeType(), nested, Set.of(flag), nested.block().docs()), true);
    }

    /** Its type. That of a block is an object, or a list, set or map of objects. */
    public Type type() {
      return attribute.type();
    }

    /** The schema of its objects, if it is a block or a nested attribute. */
    public Optional<TypeSchema> nested() {
      return Optional.ofNullable(attribute.nested()).map(nested -> new TypeSchema(nested.block()));
    }

    /** Whether HCL writes it as a block. */
    public boolean isBlock() {
      return isBlock;
    }

    /** The fewest blocks that must be given. */
    public int minItems() {
      Nested nested = attribute.nested();
      return nested == null ? 0 : nested.minItems();
    }

    /** The most blocks that a list or set of them may have; empty if there is no limit. */
    public OptionalInt maxItems() {
      Nested nested = attribute.nested();
      return nested == null || nested.maxItems() == 0
          ? OptionalInt.empty()
          : OptionalInt.of(nested.maxItems());
    }

    /** Whether it must be given. */
    public boolean isRequired() {
      return attribute.required();
    }

    /** Whether it may be given or left out. */
    public boolean isOptional() {
      return attribute.optional();
    }

    /** Whether the provider chooses its value, if none is given. */
    public boolean isComputed() {
      return attribute.computed();
    }

    /** Whether its value is hidden. */
    public boolean isSensitive() {
      return attribute.sensitive();
    }

    /** Whether it is sent to the provider, but is null in plans and objects. */
    public boolean isWriteOnly() {
      return attribute.writeOnly();
    }

    /** What it is for; may be empty. */
    public String description() {
      return attribute.docs().description();
    }

    /** Present if it is deprecated: the provider's advice, which may be empty. */
    public Optional<String> deprecation() {
      return deprecationIn(attribute.docs());
    }
  }
}
