package dev.tenon.processor.internal;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.tenon.sdk.AllowNoStore;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Default;
import dev.tenon.sdk.OptionalComputed;
import dev.tenon.sdk.Sensitive;
import dev.tenon.sdk.WriteOnly;
import dev.tenon.sdk.internal.binding.Binder;
import dev.tenon.sdk.internal.binding.Codec;
import dev.tenon.sdk.internal.binding.DeclarationErrors;
import dev.tenon.sdk.internal.binding.DeclaredComponent;
import dev.tenon.sdk.internal.binding.Decoder;
import dev.tenon.sdk.internal.binding.Defaults;
import dev.tenon.sdk.internal.binding.Scalars;
import dev.tenon.value.ValueException;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;

/** What a builder gives a component that is not set. */
final class Omitted {
  private static final Map<Class<?>, CodeBlock> EMPTIES =
      Map.of(
          Optional.class, CodeBlock.of("$T.empty()", Optional.class),
          Computed.class, CodeBlock.of("$T.unchanged()", Computed.class),
          OptionalComputed.class, CodeBlock.of("$T.unchanged()", OptionalComputed.class),
          List.class, CodeBlock.of("$T.of()", List.class),
          Set.class, CodeBlock.of("$T.of()", Set.class),
          Map.class, CodeBlock.of("$T.of()", Map.class),
          SortedSet.class, CodeBlock.of("$T.emptySortedSet()", Collections.class),
          SortedMap.class, CodeBlock.of("$T.emptySortedMap()", Collections.class));

  private Omitted() {}

  /** Empty if it must be set. */
  static Optional<CodeBlock> valueOf(RecordComponent component) {
    Default declared = component.getAnnotation(Default.class);
    if (declared != null) {
      return defaultOf(component, declared);
    }
    boolean mayBeWithheld =
        component.getType() == Sensitive.class
            && (component.isAnnotationPresent(WriteOnly.class)
                || component.isAnnotationPresent(AllowNoStore.class));
    return mayBeWithheld
        ? Optional.of(CodeBlock.of("$T.withheld()", Sensitive.class))
        : Optional.ofNullable(EMPTIES.get(component.getType()));
  }

  private static Optional<CodeBlock> defaultOf(RecordComponent component, Default declared) {
    DeclarationErrors mistakes = new DeclarationErrors();
    Codec codec =
        new Binder(new Scalars(), mistakes)
            .plain(component.getGenericType(), DeclaredComponent.of(component));
    try {
      Object value = Decoder.decode(codec, Defaults.written(codec, declared));
      if (isEmptyCollection(value)) {
        return Optional.ofNullable(EMPTIES.get(component.getType()));
      }
      mistakes.throwIfAny();
      return literal(value, component.getType());
    } catch (ValueException | IllegalArgumentException | LinkageError customOrWrong) {
      return Optional.empty();
    }
  }

  private static boolean isEmptyCollection(Object value) {
    return (value instanceof Collection<?> elements && elements.isEmpty())
        || (value instanceof Map<?, ?> entries && entries.isEmpty());
  }

  private static Optional<CodeBlock> literal(Object value, Class<?> declared) {
    if (value instanceof String) {
      return Optional.of(CodeBlock.of("$S", value));
    }
    if (value instanceof Enum<?> constant) {
      return Optional.of(CodeBlock.of("$T.$N", ClassName.get(declared), constant.name()));
    }
    if (value instanceof Duration) {
      return Optional.of(CodeBlock.of("$T.parse($S)", Duration.class, value));
    }
    if (value instanceof BigDecimal || value instanceof BigInteger) {
      return Optional.of(CodeBlock.of("new $T($S)", declared, value));
    }
    return value instanceof Number || value instanceof Boolean
        ? Optional.of(CodeBlock.of("$T.valueOf($S)", value.getClass(), value))
        : Optional.empty();
  }
}
