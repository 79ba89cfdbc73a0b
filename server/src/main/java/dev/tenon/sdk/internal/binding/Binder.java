package dev.tenon.sdk.internal.binding;

import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.sdk.Block;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Identity;
import dev.tenon.sdk.IgnoreCase;
import dev.tenon.sdk.Inline;
import dev.tenon.sdk.Name;
import dev.tenon.sdk.OptionalComputed;
import dev.tenon.sdk.RequiresReplace;
import dev.tenon.sdk.Sensitive;
import dev.tenon.sdk.Version;
import java.lang.annotation.Annotation;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads Java types into codecs. After a mistake it goes on with a string, to find the others. */
public final class Binder {
  private static final Map<Class<?>, Nesting> NESTINGS =
      Map.of(
          List.class,
          Nesting.LIST,
          Set.class,
          Nesting.SET,
          SortedSet.class,
          Nesting.SET,
          Map.class,
          Nesting.MAP,
          SortedMap.class,
          Nesting.MAP);

  private final Scalars scalars;
  private final DeclarationErrors mistakes;

  public Binder(Scalars scalars, DeclarationErrors mistakes) {
    this.scalars = scalars;
    this.mistakes = mistakes;
  }

  /** The shape of a record that is a whole schema. */
  public RecordSchema shape(Class<? extends Record> record, RecordRole role) {
    RecordSchema shape = shape(record, SchemaPosition.root(role));
    mistakes.addIf(
        role != RecordRole.RESOURCE && record.isAnnotationPresent(Version.class),
        record,
        "@Version has no meaning in " + role.phrase() + ".");
    for (Member member : shape.members()) {
      for (Class<? extends Annotation> mark : List.of(RequiresReplace.class, Identity.class)) {
        mistakes.addIf(
            role != RecordRole.RESOURCE && member.component().isAnnotationPresent(mark),
            member,
            "@" + mark.getSimpleName() + " has no meaning in " + role.phrase() + ".");
      }
      if (role.reservedNames().contains(member.name())) {
        mistakes.add(member, "the language keeps the name \"" + member.name() + "\" for itself.");
      }
    }
    return shape;
  }

  /** The codec of a type that no schema describes, such as a function's result. */
  public Codec plain(Type type, Object place) {
    return codec(type, place, SchemaPosition.root(RecordRole.PLAIN), false);
  }

  private RecordSchema shape(Class<?> record, SchemaPosition position) {
    mistakes.addIf(
        record.isAnnotationPresent(Name.class)
            && Stream.of(record.getInterfaces()).noneMatch(Class::isSealed),
        record,
        "@Name on a record is for an alternative of a sealed interface.");
    List<Slot> slots = new ArrayList<>();
    for (RecordComponent declared : record.getRecordComponents()) {
      DeclaredComponent component = DeclaredComponent.of(declared);
      Codec codec = codec(component, position);
      slots.add(
          component.isAnnotationPresent(Inline.class) && canInline(component, codec)
              ? new Slot.Inlined(component, (RecordSchema) codec.bare())
              : new MemberReader(component, position, mistakes).read(codec));
    }
    return withDistinctNames(new RecordSchema(record, slots, position));
  }

  private boolean canInline(DeclaredComponent component, Codec codec) {
    boolean isChoice = codec.bare() instanceof RecordSchema shape && shape.isChoice();
    Codec held =
        isChoice
                && codec instanceof Codec.Wrapped outer
                && outer.wrapper() == Codec.Wrapper.OPTIONAL
            ? outer.inner()
            : codec;
    if (!(held instanceof RecordSchema)) {
      mistakes.add(
          component, "@Inline is for a record, a sealed interface, or an Optional of the latter.");
      return false;
    }
    for (Annotation annotation : component.getAnnotations()) {
      Class<? extends Annotation> mark = annotation.annotationType();
      mistakes.addIf(
          mark.getPackage().equals(Inline.class.getPackage())
              && mark != Inline.class
              && !(isChoice && (mark == Block.class || mark == RequiresReplace.class)),
          component,
          "@" + mark.getSimpleName() + " cannot go with @Inline. Put it on the parts.");
    }
    return true;
  }

  private Codec choice(Class<?> sealed, Object place, SchemaPosition position) {
    List<Annotation> inherited = new ArrayList<>();
    if (place instanceof DeclaredComponent holder) {
      boolean isInlined = holder.isAnnotationPresent(Inline.class);
      Stream.of(holder.getAnnotations())
          .filter(it -> it instanceof Block || (isInlined && it instanceof RequiresReplace))
          .forEach(inherited::add);
    }
    List<Slot> alternatives = new ArrayList<>();
    for (Class<?> record : leavesOf(sealed).distinct().toList()) {
      if (!record.isRecord() || record.getTypeParameters().length > 0) {
        return refuse(
            place,
            sealed.getSimpleName()
                + " permits "
                + record.getSimpleName()
                + ", but each alternative must be a record without type parameters.");
      }
      DeclaredComponent component = DeclaredComponent.alternative(sealed, record, inherited);
      Codec codec =
          new Codec.Wrapped(Codec.Wrapper.OPTIONAL, Optional.class, codec(component, position));
      alternatives.add(new MemberReader(component, position, mistakes).read(codec));
    }
    return withDistinctNames(new RecordSchema(sealed, alternatives, position));
  }

  private static boolean isChoice(Class<?> type) {
    return type.isInterface() && type.isSealed();
  }

  private static Stream<Class<?>> leavesOf(Class<?> type) {
    return isChoice(type)
        ? Stream.of(type.getPermittedSubclasses()).flatMap(Binder::leavesOf)
        : Stream.of(type);
  }

  private RecordSchema withDistinctNames(RecordSchema shape) {
    Set<String> names = new HashSet<>();
    Set<String> javaNames = new HashSet<>();
    for (Member member : shape.members()) {
      boolean isNew = names.add(member.name());
      if (!javaNames.add(member.javaName()) || !isNew) {
        String name = isNew ? member.javaName() : member.name();
        String where =
            member.component().owner() == shape.javaClass()
                ? ""
                : " of " + shape.javaClass().getSimpleName();
        mistakes.add(member, "another component" + where + " is also named \"" + name + "\".");
      }
    }
    return shape;
  }

  private Codec codec(DeclaredComponent component, SchemaPosition position) {
    SchemaPosition inside = position.inside(component);
    Class<?> raw = component.getType();
    if (component.isVariadic()) {
      return many(List.class, Scalars.STRING, raw.getComponentType(), component, inside);
    }
    if (component.getGenericType() instanceof ParameterizedType generic
        && (raw == Computed.class || raw == OptionalComputed.class)) {
      return new Codec.Wrapped(
          raw == Computed.class ? Codec.Wrapper.COMPUTED : Codec.Wrapper.OPTIONAL_COMPUTED,
          raw,
          codec(generic.getActualTypeArguments()[0], component, inside, false));
    }
    return codec(component.getGenericType(), component, inside, false);
  }

  private Codec codec(Type type, Object place, SchemaPosition position, boolean isElement) {
    if (upperBound(type) != type) {
      return codec(upperBound(type), place, position, isElement);
    }
    if (type instanceof ParameterizedType generic) {
      // Only a record that is directly an element can be a nested attribute or block.
      return generic(generic, place, isElement ? position.plain() : position);
    }
    if (type instanceof Class<?> plain) {
      Codec.Scalar scalar = scalars.find(plain);
      if (scalar != null) {
        return place instanceof DeclaredComponent holder
                && holder.isAnnotationPresent(IgnoreCase.class)
            ? ignoringCase(scalar, holder)
            : scalar;
      }
      if (position.enclosing().contains(plain)) {
        return refuse(place, plain.getSimpleName() + " holds itself, which no schema can.");
      }
      if (plain.isRecord()) {
        return shape(plain, position);
      }
      if (isChoice(plain)) {
        return choice(plain, place, position);
      }
    }
    return unsupported(type, place);
  }

  /** Kotlin compiles a {@code List<T>} to a {@code List<? extends T>}. */
  private static Type upperBound(Type type) {
    return type instanceof WildcardType wildcard && wildcard.getUpperBounds()[0] != Object.class
        ? wildcard.getUpperBounds()[0]
        : type;
  }

  private Codec ignoringCase(Codec.Scalar exact, DeclaredComponent place) {
    Codec lenient = Scalars.ignoringCase(exact);
    mistakes.addIf(
        lenient == null, place, "@IgnoreCase is for a String or an enum, or a collection of them.");
    return Objects.requireNonNullElse(lenient, exact);
  }

  private Codec generic(ParameterizedType type, Object place, SchemaPosition position) {
    Class<?> raw = (Class<?>) type.getRawType();
    Type[] arguments = type.getActualTypeArguments();
    if (raw == Optional.class || raw == Sensitive.class) {
      Codec inner = codec(arguments[0], place, position, false);
      if (inner.isWrappedIn(Codec.Wrapper.OPTIONAL)) {
        mistakes.add(place, "Optional goes outside " + raw.getSimpleName() + ", and only once.");
      }
      return new Codec.Wrapped(
          raw == Optional.class ? Codec.Wrapper.OPTIONAL : Codec.Wrapper.SENSITIVE, raw, inner);
    }
    if (raw == Computed.class || raw == OptionalComputed.class) {
      return refuse(place, raw.getSimpleName() + " must be the outermost type of a component.");
    }
    if (!NESTINGS.containsKey(raw)) {
      return unsupported(type, place);
    }
    Codec.Scalar key = arguments.length == 2 ? key(upperBound(arguments[0])) : Scalars.STRING;
    return key == null
        ? refuse(place, "the keys of a Map must be strings, or an enum that is not a custom type.")
        : many(raw, key, arguments[arguments.length - 1], place, position);
  }

  /** Keys are compared as they are written, so a type with several spellings will not do. */
  private Codec.@Nullable Scalar key(Type type) {
    if (type instanceof Class<?> constants && constants.isEnum()) {
      Codec.Scalar key = scalars.find(constants);
      return key == null || key.hasSpellings() ? null : key;
    }
    return type == String.class ? Scalars.STRING : null;
  }

  private Codec many(
      Class<?> raw, Codec.Scalar key, Type elementType, Object place, SchemaPosition position) {
    Nesting nesting = Objects.requireNonNull(NESTINGS.get(raw));
    Codec element = codec(elementType, place, position.within(nesting), true);
    dev.tenon.value.Type each = element.type();
    boolean isParameter = place instanceof DeclaredComponent component && component.isVariadic();
    mistakes.addIf(
        each.hasDynamic() && !isParameter,
        place,
        "a collection cannot hold a Value, as its elements share one type. Make the whole a Value.");
    mistakes.addIf(
        raw == SortedSet.class && !Comparable.class.isAssignableFrom(element.javaClass()),
        place,
        "the members of a SortedSet must be Comparable.");
    dev.tenon.value.Type whole =
        switch (nesting) {
          case MAP -> dev.tenon.value.Type.map(each);
          case SET -> dev.tenon.value.Type.set(each);
          default -> dev.tenon.value.Type.list(each);
        };
    return new Codec.Many(whole, raw, nesting, key, element);
  }

  private Codec unsupported(Type type, Object place) {
    return refuse(
        place,
        type.getTypeName()
            + " is not a type that a schema can hold. Use a string, number, boolean, enum, record,"
            + " or a List, Set or Map with its type arguments, or declare it with Builder.type.");
  }

  private Codec refuse(Object place, String message) {
    mistakes.add(place, message);
    return Scalars.STRING;
  }
}
