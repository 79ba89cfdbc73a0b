package dev.tenon.processor.internal;

import dev.tenon.sdk.internal.binding.DeclarationErrors.Mistake;
import dev.tenon.value.Value;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Checks one part of a provider whose other parts are out of sight. They may declare custom types,
 * so only what is wrong whichever classes those are, and however they are written, is a mistake.
 */
final class PartialCheck {
  private static final Set<Class<?>> WRITTEN =
      Set.of(String.class, BigDecimal.class, Boolean.class);

  private final Set<Class<?>> seen = new HashSet<>();
  private final List<Class<?>> maybeCustom = new ArrayList<>();

  private PartialCheck() {}

  static List<Mistake> of(BuilderCall call) {
    // A call with two classes is a custom type, or makes sense only beside a resource.
    if (call.classes().size() != 1) {
      return List.of();
    }
    PartialCheck check = new PartialCheck();
    check.visitParts(call.classes().get(0));
    List<Mistake> found =
        new ArrayList<>(BuilderCall.mistakes(List.of(call), List.of(), String.class));
    for (Class<?> written : WRITTEN) {
      found.retainAll(BuilderCall.mistakes(List.of(call), check.maybeCustom, written));
    }
    return found;
  }

  private void visitParts(Class<?> record) {
    seen.add(record);
    Stream.of(record.getRecordComponents()).forEach(it -> visit(it.getGenericType()));
    Stream.of(record.getMethods())
        .filter(method -> method.getName().equals("call") && !method.isBridge())
        .forEach(method -> visit(method.getGenericReturnType()));
  }

  private void visit(Type type) {
    if (type instanceof ParameterizedType generic) {
      Stream.of(generic.getActualTypeArguments()).forEach(this::visit);
    } else if (type instanceof WildcardType wildcard) {
      visit(wildcard.getUpperBounds()[0]);
    } else if (type instanceof Class<?> plain && !isWrittenAsItself(plain) && seen.add(plain)) {
      if (plain.isRecord()
          && Stream.of(plain.getRecordComponents()).anyMatch(PartialCheck::usesSdk)) {
        visitParts(plain);
      } else {
        maybeCustom.add(plain);
      }
      if (plain.isArray()) {
        visit(plain.getComponentType());
      }
    }
  }

  /** The types in terms of which custom ones are written. */
  private static boolean isWrittenAsItself(Class<?> type) {
    return WRITTEN.contains(type)
        || (type.isPrimitive() && type != char.class)
        || (type.getSuperclass() == Number.class && type.getPackageName().equals("java.lang"))
        || type == Value.class;
  }

  private static boolean usesSdk(RecordComponent component) {
    return component.getAnnotations().length > 0
        || (component.getType().isInterface() && Skeletons.isOfSdk(component.getType().getName()));
  }
}
