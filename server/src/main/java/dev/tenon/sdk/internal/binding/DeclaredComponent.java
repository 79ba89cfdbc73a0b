package dev.tenon.sdk.internal.binding;

import dev.tenon.sdk.Deprecation;
import dev.tenon.sdk.Description;
import dev.tenon.sdk.Name;
import dev.tenon.sdk.ProviderFunction;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record's component, or an alternative of a sealed interface, which acts as an optional one. */
public final class DeclaredComponent implements AnnotatedElement {
  private final Class<?> owner;
  private final String name;
  private final Class<?> type;
  private final Type genericType;
  private final Map<Class<?>, Annotation> annotations = new LinkedHashMap<>();
  private final Function<Object, @Nullable Object> reader;

  private DeclaredComponent(
      Class<?> owner,
      String name,
      Class<?> type,
      Type genericType,
      Stream<? extends @Nullable Annotation> marks,
      Function<Object, @Nullable Object> reader) {
    this.owner = owner;
    this.name = name;
    this.type = type;
    this.genericType = genericType;
    this.reader = reader;
    marks.filter(Objects::nonNull).forEach(it -> annotations.putIfAbsent(it.annotationType(), it));
  }

  /** Kotlin annotates only the field. A class from an older SDK's time has only the component. */
  public static DeclaredComponent of(RecordComponent component) {
    Class<?> record = component.getDeclaringRecord();
    Method accessor = component.getAccessor();
    accessor.setAccessible(true);
    try {
      return new DeclaredComponent(
          record,
          component.getName(),
          component.getType(),
          component.getGenericType(),
          Stream.concat(
              Stream.of(component.getAnnotations()),
              Stream.of(record.getDeclaredField(component.getName()).getAnnotations())),
          object -> invoke(accessor, object));
    } catch (NoSuchFieldException impossible) {
      throw new LinkageError("A component has a field in its record", impossible);
    }
  }

  /** {@code inherited} are the annotations of the choice that apply to each alternative. */
  static DeclaredComponent alternative(
      Class<?> choice, Class<?> record, List<Annotation> inherited) {
    return new DeclaredComponent(
        choice,
        Names.decapitalized(record.getSimpleName()),
        record,
        record,
        Stream.concat(
            inherited.stream(),
            Stream.of(Name.class, Description.class, Deprecation.class).map(record::getAnnotation)),
        object -> Optional.of(object).filter(record::isInstance));
  }

  private static @Nullable Object invoke(Method accessor, Object record) {
    try {
      return accessor.invoke(record);
    } catch (ReflectiveOperationException failure) {
      String name = accessor.getDeclaringClass().getSimpleName() + "." + accessor.getName();
      throw new IllegalStateException("The accessor of " + name + " failed", failure);
    }
  }

  Class<?> owner() {
    return owner;
  }

  String getName() {
    return name;
  }

  Class<?> getType() {
    return type;
  }

  Type getGenericType() {
    return genericType;
  }

  boolean isAlternative() {
    return owner.isInterface();
  }

  /** Whether it takes the remaining arguments of a function. */
  public boolean isVariadic() {
    if (!type.isArray() || !ProviderFunction.class.isAssignableFrom(owner)) {
      return false;
    }
    RecordComponent[] all = owner.getRecordComponents();
    return all[all.length - 1].getName().equals(name)
        && RecordSchema.constructorOf(owner).isVarArgs();
  }

  @Nullable Object read(Object holder) {
    return reader.apply(holder);
  }

  @Override
  public <A extends Annotation> @Nullable A getAnnotation(Class<A> kind) {
    return kind.cast(annotations.get(kind));
  }

  @Override
  public Annotation[] getAnnotations() {
    return annotations.values().toArray(Annotation[]::new);
  }

  @Override
  public Annotation[] getDeclaredAnnotations() {
    return getAnnotations();
  }

  @Override
  public String toString() {
    return owner.getSimpleName() + "." + name;
  }
}
