package dev.tenon.sdk.internal.binding;

import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.sdk.AllowNoStore;
import dev.tenon.sdk.Block;
import dev.tenon.sdk.ChangesOnUpdate;
import dev.tenon.sdk.Default;
import dev.tenon.sdk.Env;
import dev.tenon.sdk.Identity;
import dev.tenon.sdk.IgnoreCase;
import dev.tenon.sdk.Key;
import dev.tenon.sdk.Name;
import dev.tenon.sdk.RequiresReplace;
import dev.tenon.sdk.WriteOnly;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.lang.annotation.Annotation;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one component's annotations, and refuses those that contradict its type or its place. */
final class MemberReader {
  private final DeclaredComponent component;
  private final SchemaPosition position;
  private final DeclarationErrors mistakes;
  private final Set<MemberTrait> traits = EnumSet.noneOf(MemberTrait.class);

  MemberReader(DeclaredComponent component, SchemaPosition position, DeclarationErrors mistakes) {
    this.component = component;
    this.position = position;
    this.mistakes = mistakes;
  }

  Member read(Codec codec) {
    Name renamed = component.getAnnotation(Name.class);
    String name = renamed == null ? Names.snakeCase(component.getName()) : renamed.value();
    Names.check(name, component, mistakes);
    NestedRecords nest = position.role() == RecordRole.PLAIN ? null : nest(codec);
    readType(codec, nest);
    readAnnotations();
    checkComputed(codec);
    checkBlock(codec, nest);
    checkIdentifying(codec, nest);
    checkUnstored(codec, name);
    checkEnvironment(codec);
    refuseIf(
        component.isAnnotationPresent(IgnoreCase.class) && codec.leaf() instanceof RecordSchema,
        "@IgnoreCase goes on the components of a record, not on the record.");
    return new Member(component, component::read, name, codec, traits, nest, defaultValue(codec));
  }

  private @Nullable NestedRecords nest(Codec codec) {
    if (codec.bare() instanceof Codec.Many many && many.element() instanceof RecordSchema shape) {
      List<String> keys = many.nesting() == Nesting.SET ? shape.keys() : List.of();
      return new NestedRecords(shape, new Nested(many.nesting(), shape.block(), 0, 0, keys));
    }
    if (!(codec.bare() instanceof RecordSchema shape)) {
      return null;
    }
    if (!component.isAnnotationPresent(Block.class) || codec instanceof Codec.Wrapped) {
      return new NestedRecords(shape, Nested.of(Nesting.SINGLE, shape.block()));
    }
    return new NestedRecords(
        shape,
        Schemas.mustBeWritten(shape)
            ? new Nested(Nesting.SINGLE, shape.block(), 1, 1, List.of())
            : Nested.of(Nesting.GROUP, shape.block()));
  }

  private void readType(Codec codec, @Nullable NestedRecords nest) {
    boolean computed = codec.isWrappedIn(Codec.Wrapper.COMPUTED);
    boolean either = codec.isWrappedIn(Codec.Wrapper.OPTIONAL_COMPUTED);
    boolean optional = codec.isWrappedIn(Codec.Wrapper.OPTIONAL);
    set(MemberTrait.COMPUTED, computed || either);
    set(MemberTrait.NEVER_NULL, computed && !optional);
    set(MemberTrait.CONFIGURABLE, !computed);
    set(MemberTrait.ALTERNATIVE, component.isAlternative());
    set(
        MemberTrait.REQUIRED,
        !computed && !either && !optional && !component.isAnnotationPresent(Default.class));
    set(
        MemberTrait.SENSITIVE,
        nest == null
            ? codec.contains(part -> part.isWrappedIn(Codec.Wrapper.SENSITIVE))
            : codec.isWrappedIn(Codec.Wrapper.SENSITIVE));
    set(
        MemberTrait.SPELLINGS,
        codec.contains(part -> part instanceof Codec.Scalar scalar && scalar.hasSpellings()));
    refuseIf(either && optional, "an OptionalComputed may be null already: drop the Optional.");
  }

  private void readAnnotations() {
    mark(MemberTrait.BLOCK, Block.class);
    mark(MemberTrait.KEY, Key.class);
    mark(MemberTrait.IDENTITY, Identity.class);
    mark(MemberTrait.REPLACES, RequiresReplace.class);
    mark(MemberTrait.CHANGES_ON_UPDATE, ChangesOnUpdate.class);
    mark(MemberTrait.WRITE_ONLY, WriteOnly.class);
    mark(MemberTrait.MAY_GO_UNSTORED, AllowNoStore.class);
    set(
        MemberTrait.PLANNED_ONLY,
        has(MemberTrait.WRITE_ONLY)
            || (has(MemberTrait.MAY_GO_UNSTORED) && has(MemberTrait.CONFIGURABLE)));
  }

  private void checkComputed(Codec codec) {
    refuseIf(
        has(MemberTrait.COMPUTED) && !position.role().hasResults(),
        "nothing is computed in " + position.role().phrase() + ".");
    refuseIf(
        has(MemberTrait.CHANGES_ON_UPDATE) && (!has(MemberTrait.COMPUTED) || position.inComputed()),
        "@ChangesOnUpdate is for a Computed or OptionalComputed that is not inside a Computed.");
    refuseIf(
        has(MemberTrait.REPLACES)
            && (!has(MemberTrait.CONFIGURABLE)
                || has(MemberTrait.CHANGES_ON_UPDATE)
                || has(MemberTrait.WRITE_ONLY)),
        "@RequiresReplace is for a stored argument that changes only when users change it.");
    refuseIf(
        component.isAnnotationPresent(Default.class)
            && (has(MemberTrait.COMPUTED)
                || has(MemberTrait.BLOCK)
                || has(MemberTrait.PLANNED_ONLY)
                || position.inWriteOnly()
                || position.role() == RecordRole.PLAIN
                || codec.isWrappedIn(Codec.Wrapper.OPTIONAL)),
        "@Default is for a stored attribute of a plain type, since it always has a value.");
  }

  private void checkBlock(Codec codec, @Nullable NestedRecords nest) {
    if (!has(MemberTrait.BLOCK)) {
      return;
    }
    refuseIf(
        nest == null
            || has(MemberTrait.COMPUTED)
            || has(MemberTrait.SENSITIVE)
            || (codec instanceof Codec.Wrapped && !nest.isSingle()),
        "@Block is for a record, or an Optional, List, Set or Map of records.");
    refuseIf(position.inAttribute(), "a block cannot be inside an attribute.");
    refuseIf(
        has(MemberTrait.WRITE_ONLY) || has(MemberTrait.MAY_GO_UNSTORED),
        "@WriteOnly and @AllowNoStore go on the attributes inside a block.");
  }

  private void checkIdentifying(Codec codec, @Nullable NestedRecords nest) {
    boolean isPlain =
        codec.type().isPrimitive()
            && !has(MemberTrait.SENSITIVE)
            && !has(MemberTrait.WRITE_ONLY)
            && !has(MemberTrait.MAY_GO_UNSTORED);
    refuseIf(
        has(MemberTrait.KEY) && !(isPlain && !has(MemberTrait.COMPUTED)),
        "@Key is for a stored argument that is written as a string, number or boolean, and is neither computed nor sensitive.");
    refuseIf(
        has(MemberTrait.KEY) && position.isRoot(),
        "@Key is for the members of a Set. See @Identity.");
    refuseIf(
        nest != null
            && !nest.isSet()
            && !nest.shape().keys().isEmpty()
            && has(MemberTrait.CONFIGURABLE)
            && !position.inComputed(),
        "its record has a @Key, so it must be a Set.");
    refuseIf(
        has(MemberTrait.IDENTITY)
            && !(isPlain && position.isRoot() && !has(MemberTrait.CHANGES_ON_UPDATE)),
        "@Identity is for a stored, lasting, top-level string, number or boolean that is not"
            + " sensitive.");
  }

  private void checkUnstored(Codec codec, String name) {
    RecordRole role = position.role();
    refuseIf(
        has(MemberTrait.WRITE_ONLY) && role != RecordRole.RESOURCE && role != RecordRole.ACTION,
        "@WriteOnly has no meaning in " + role.phrase() + ".");
    refuseIf(
        has(MemberTrait.MAY_GO_UNSTORED)
            && role != RecordRole.RESOURCE
            && role != RecordRole.DATA_SOURCE,
        "@AllowNoStore has no meaning in " + role.phrase() + ".");
    refuseIf(
        (has(MemberTrait.WRITE_ONLY) || position.inWriteOnly())
            && (has(MemberTrait.COMPUTED) || position.inComputed()),
        "a write-only attribute cannot be computed.");
    refuseIf(
        (has(MemberTrait.WRITE_ONLY) || position.inWriteOnly()) && position.inSet(),
        "a write-only attribute cannot be in a set, whose members it would fail to tell apart.");
    refuseIf(
        has(MemberTrait.MAY_GO_UNSTORED) && position.isRoot() && name.equals("id"),
        "an id is always stored.");
    refuseIf(
        has(MemberTrait.PLANNED_ONLY)
            && (has(MemberTrait.COMPUTED) || !(codec instanceof Codec.Wrapped)),
        "its value is missing from the prior record, so it must be an Optional or a Sensitive.");
  }

  private void checkEnvironment(Codec codec) {
    Env declared = component.getAnnotation(Env.class);
    if (declared == null) {
      return;
    }
    refuseIf(
        position.role() != RecordRole.SETTINGS,
        "@Env has no meaning in " + position.role().phrase() + ".");
    refuseIf(
        !codec.type().isPrimitive() || position.inCollection(),
        "@Env is for a setting that is written as a string, number or boolean, outside any collection.");
    refuseIf(
        declared.value().length == 0
            || !Stream.of(declared.value()).allMatch(it -> it.matches("[\\w.-]+")),
        "@Env needs the names of variables, such as \"ACME_HOST\".");
  }

  private @Nullable Value defaultValue(Codec codec) {
    Default declared = component.getAnnotation(Default.class);
    if (declared == null) {
      return null;
    }
    try {
      Value written = Defaults.written(codec, declared);
      Object object = Decoder.decode(codec, written);
      // Records go there and back to take the defaults of their own components.
      return codec.leaf() instanceof RecordSchema
          ? new Encoder().encode(codec, object, Path.ROOT)
          : written;
    } catch (ValueException | IllegalArgumentException unfit) {
      mistakes.add(component, "the @Default does not fit: " + unfit.getMessage());
      return null;
    }
  }

  private void mark(MemberTrait trait, Class<? extends Annotation> annotation) {
    if (component.isAnnotationPresent(annotation)) {
      traits.add(trait);
      refuseIf(
          position.role() == RecordRole.PLAIN,
          "@"
              + annotation.getSimpleName()
              + " has no meaning in "
              + RecordRole.PLAIN.phrase()
              + ".");
    }
  }

  private void set(MemberTrait trait, boolean holds) {
    if (holds) {
      traits.add(trait);
    }
  }

  private boolean has(MemberTrait trait) {
    return traits.contains(trait);
  }

  private void refuseIf(boolean wrong, String message) {
    mistakes.addIf(wrong, component, message);
  }
}
