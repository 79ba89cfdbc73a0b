package dev.tenon.sdk.internal.binding;

import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.sdk.AllowNoStore;
import dev.tenon.sdk.Block;
import dev.tenon.sdk.ChangesOnUpdate;
import dev.tenon.sdk.Default;
import dev.tenon.sdk.Identity;
import dev.tenon.sdk.Json;
import dev.tenon.sdk.Key;
import dev.tenon.sdk.Name;
import dev.tenon.sdk.RequiresReplace;
import dev.tenon.sdk.WriteOnly;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.lang.annotation.Annotation;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one component's annotations, and refuses those that contradict its type or its place. */
final class MemberReader {
  private final RecordComponent component;
  private final Position position;
  private final Mistakes mistakes;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

  MemberReader(RecordComponent component, Position position, Mistakes mistakes) {
    this.component = component;
    this.position = position;
    this.mistakes = mistakes;
  }

  Member read(Codec codec) {
    Name renamed = component.getAnnotation(Name.class);
    String name = renamed == null ? Names.snakeCase(component.getName()) : renamed.value();
    Names.check(name, component, mistakes);
    Nest nest = position.role() == Role.PLAIN ? null : nest(codec);
    readType(codec, nest);
    readAnnotations();
    checkComputed(codec);
    checkBlock(codec, nest);
    checkIdentifying(codec, nest);
    checkUnstored(codec, name);
    return new Member(component, name, codec, traits, nest, defaultValue(codec));
  }

  private @Nullable Nest nest(Codec codec) {
    if (codec.bare() instanceof Codec.Many many && many.element() instanceof Shape shape) {
      List<String> keys = many.nesting() == Nesting.SET ? shape.keys() : List.of();
      return new Nest(shape, new Nested(many.nesting(), shape.block(), 0, 0, keys));
    }
    if (!(codec.bare() instanceof Shape shape)) {
      return null;
    }
    if (!component.isAnnotationPresent(Block.class) || codec instanceof Codec.Wrapped) {
      return new Nest(shape, Nested.of(Nesting.SINGLE, shape.block()));
    }
    boolean mustBeWritten = shape.members().stream().anyMatch(Schemas::mustBeWritten);
    return new Nest(
        shape,
        mustBeWritten
            ? new Nested(Nesting.SINGLE, shape.block(), 1, 1, List.of())
            : Nested.of(Nesting.GROUP, shape.block()));
  }

  private void readType(Codec codec, @Nullable Nest nest) {
    boolean computed = codec.isWrappedIn(Codec.Wrapper.COMPUTED);
    boolean either = codec.isWrappedIn(Codec.Wrapper.OPTIONAL_COMPUTED);
    boolean optional = codec.isWrappedIn(Codec.Wrapper.OPTIONAL);
    set(Trait.COMPUTED, computed || either);
    set(Trait.NEVER_NULL, computed && !optional);
    set(Trait.CONFIGURABLE, !computed);
    set(
        Trait.REQUIRED,
        !computed && !either && !optional && !component.isAnnotationPresent(Default.class));
    set(
        Trait.SENSITIVE,
        nest == null
            ? codec.contains(part -> part.isWrappedIn(Codec.Wrapper.SENSITIVE))
            : codec.isWrappedIn(Codec.Wrapper.SENSITIVE));
    set(
        Trait.SPELLINGS,
        codec.contains(part -> part instanceof Codec.Scalar scalar && scalar.hasSpellings()));
    refuseIf(either && optional, "an OptionalComputed may be null already: drop the Optional.");
  }

  private void readAnnotations() {
    mark(Trait.BLOCK, Block.class);
    mark(Trait.KEY, Key.class);
    mark(Trait.IDENTITY, Identity.class);
    mark(Trait.REPLACES, RequiresReplace.class);
    mark(Trait.CHANGES_ON_UPDATE, ChangesOnUpdate.class);
    mark(Trait.WRITE_ONLY, WriteOnly.class);
    mark(Trait.MAY_GO_UNSTORED, AllowNoStore.class);
    set(
        Trait.PLANNED_ONLY,
        has(Trait.WRITE_ONLY) || (has(Trait.MAY_GO_UNSTORED) && has(Trait.CONFIGURABLE)));
  }

  private void checkComputed(Codec codec) {
    refuseIf(
        has(Trait.COMPUTED) && !position.role().hasResults(),
        "nothing is computed in " + position.role().phrase() + ".");
    refuseIf(
        has(Trait.CHANGES_ON_UPDATE) && (!has(Trait.COMPUTED) || position.inComputed()),
        "@ChangesOnUpdate is for a Computed or OptionalComputed that is not inside a Computed.");
    refuseIf(
        has(Trait.REPLACES)
            && (!has(Trait.CONFIGURABLE) || has(Trait.CHANGES_ON_UPDATE) || has(Trait.WRITE_ONLY)),
        "@RequiresReplace is for a stored argument that changes only when users change it.");
    refuseIf(
        component.isAnnotationPresent(Default.class)
            && (has(Trait.COMPUTED)
                || has(Trait.BLOCK)
                || has(Trait.PLANNED_ONLY)
                || position.inWriteOnly()
                || position.role() == Role.PLAIN
                || codec.isWrappedIn(Codec.Wrapper.OPTIONAL)),
        "@Default is for a stored attribute of a plain type, since it always has a value.");
  }

  private void checkBlock(Codec codec, @Nullable Nest nest) {
    if (!has(Trait.BLOCK)) {
      return;
    }
    refuseIf(
        nest == null
            || has(Trait.COMPUTED)
            || has(Trait.SENSITIVE)
            || (codec instanceof Codec.Wrapped && !nest.isSingle()),
        "@Block is for a record, or an Optional, List, Set or Map of records.");
    refuseIf(position.inAttribute(), "a block cannot be inside an attribute.");
    refuseIf(
        has(Trait.WRITE_ONLY) || has(Trait.MAY_GO_UNSTORED),
        "@WriteOnly and @AllowNoStore go on the attributes inside a block.");
  }

  private void checkIdentifying(Codec codec, @Nullable Nest nest) {
    boolean isPlain =
        codec.type().isPrimitive()
            && !has(Trait.SENSITIVE)
            && !has(Trait.WRITE_ONLY)
            && !has(Trait.MAY_GO_UNSTORED);
    refuseIf(
        has(Trait.KEY) && !(isPlain && has(Trait.REQUIRED) && !has(Trait.SPELLINGS)),
        "@Key is for a required, stored string, whole number, boolean or enum that is not"
            + " sensitive.");
    refuseIf(
        has(Trait.KEY) && position.isRoot(), "@Key is for the members of a Set. See @Identity.");
    refuseIf(
        nest != null
            && !nest.isSet()
            && !nest.shape().keys().isEmpty()
            && has(Trait.CONFIGURABLE)
            && !position.inComputed(),
        "its record has a @Key, so it must be a Set.");
    refuseIf(
        has(Trait.IDENTITY) && !(isPlain && position.isRoot() && !has(Trait.CHANGES_ON_UPDATE)),
        "@Identity is for a stored, lasting, top-level string, number or boolean that is not"
            + " sensitive.");
  }

  private void checkUnstored(Codec codec, String name) {
    Role role = position.role();
    refuseIf(
        has(Trait.WRITE_ONLY) && role != Role.RESOURCE && role != Role.ACTION,
        "@WriteOnly has no meaning in " + role.phrase() + ".");
    refuseIf(
        has(Trait.MAY_GO_UNSTORED) && role != Role.RESOURCE && role != Role.DATA_SOURCE,
        "@AllowNoStore has no meaning in " + role.phrase() + ".");
    refuseIf(
        (has(Trait.WRITE_ONLY) || position.inWriteOnly())
            && (has(Trait.COMPUTED) || position.inComputed()),
        "a write-only attribute cannot be computed.");
    refuseIf(
        (has(Trait.WRITE_ONLY) || position.inWriteOnly()) && position.inSet(),
        "a write-only attribute cannot be in a set, whose members it would fail to tell apart.");
    refuseIf(
        has(Trait.MAY_GO_UNSTORED) && position.isRoot() && name.equals("id"),
        "an id is always stored.");
    refuseIf(
        has(Trait.PLANNED_ONLY) && (has(Trait.COMPUTED) || !(codec instanceof Codec.Wrapped)),
        "its value is missing from the prior record, so it must be an Optional or a Sensitive.");
  }

  private @Nullable Value defaultValue(Codec codec) {
    Default declared = component.getAnnotation(Default.class);
    if (declared == null) {
      return null;
    }
    try {
      Value written =
          codec.type().equals(Type.STRING)
              ? Value.of(declared.value())
              : codec.type().isDynamic()
                  ? Json.parse(declared.value()).value()
                  : JsonCodec.decode(
                      declared.value().getBytes(StandardCharsets.UTF_8), codec.type());
      Object object = Decoder.decode(codec, written);
      // Records go there and back to take the defaults of their own components.
      return codec.leaf() instanceof Shape
          ? new Encoder().encode(codec, object, Path.ROOT)
          : written;
    } catch (ValueException | IllegalArgumentException unfit) {
      mistakes.add(component, "the @Default does not fit: " + unfit.getMessage());
      return null;
    }
  }

  private void mark(Trait trait, Class<? extends Annotation> annotation) {
    if (component.isAnnotationPresent(annotation)) {
      traits.add(trait);
      refuseIf(
          position.role() == Role.PLAIN,
          "@" + annotation.getSimpleName() + " has no meaning in " + Role.PLAIN.phrase() + ".");
    }
  }

  private void set(Trait trait, boolean holds) {
    if (holds) {
      traits.add(trait);
    }
  }

  private boolean has(Trait trait) {
    return traits.contains(trait);
  }

  private void refuseIf(boolean wrong, String message) {
    mistakes.addIf(wrong, component, message);
  }
}
