package dev.tenon.proto.internal.schema;

import dev.tenon.value.Type;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One attribute of a block.
 *
 * @param type the type of its value, also when it is nested
 * @param nested its members, if it is a nested attribute
 */
public record Attribute(Type type, @Nullable Nested nested, Set<Flag> flags, Docs docs) {
  public enum Flag {
    REQUIRED,
    OPTIONAL,
    COMPUTED,
    SENSITIVE,
    WRITE_ONLY,
    /** The provider allows it in {@code no_store}. */
    MAY_GO_UNSTORED
  }

  public Attribute {
    flags = Set.copyOf(flags);
  }

  public static Attribute of(Type type, Flag... flags) {
    return new Attribute(type, null, Set.of(flags), Docs.NONE);
  }

  public static Attribute of(Nested nested, Flag... flags) {
    return new Attribute(nested.attributeType(), nested, Set.of(flags), Docs.NONE);
  }

  public boolean required() {
    return flags.contains(Flag.REQUIRED);
  }

  public boolean optional() {
    return flags.contains(Flag.OPTIONAL);
  }

  public boolean computed() {
    return flags.contains(Flag.COMPUTED);
  }

  public boolean sensitive() {
    return flags.contains(Flag.SENSITIVE);
  }

  public boolean writeOnly() {
    return flags.contains(Flag.WRITE_ONLY);
  }

  public boolean mayGoUnstored() {
    return flags.contains(Flag.MAY_GO_UNSTORED);
  }

  /** Whether users may write it. */
  public boolean configurable() {
    return required() || optional();
  }
}
