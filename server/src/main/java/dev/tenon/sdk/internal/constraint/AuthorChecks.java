package dev.tenon.sdk.internal.constraint;

import dev.tenon.sdk.Check;
import dev.tenon.sdk.Validator;
import dev.tenon.sdk.internal.binding.Codec;
import dev.tenon.sdk.internal.binding.DeclarationErrors;
import dev.tenon.sdk.internal.binding.Decoder;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The author's own validators, named by {@link Check}. */
final class AuthorChecks {
  private AuthorChecks() {}

  static List<Rule> declaredOn(AnnotatedElement element, Codec codec, DeclarationErrors mistakes) {
    Check check = element.getAnnotation(Check.class);
    if (check == null) {
      return List.of();
    }
    List<Rule> rules = new ArrayList<>();
    for (Class<? extends Validator<?>> type : check.value()) {
      Class<?> judged = judgedBy(type);
      Codec target = codec.bare();
      int depth = 0;
      while (!judged.isAssignableFrom(target.javaClass()) && target instanceof Codec.Many many) {
        target = many.element().bare();
        depth++;
      }
      if (!judged.isAssignableFrom(target.javaClass())) {
        mistakes.add(
            element,
            type.getSimpleName()
                + " judges values of the type "
                + judged.getSimpleName()
                + ", which this is not.");
        continue;
      }
      try {
        rules.add(rule(instantiate(type), target).forElements(depth));
      } catch (ReflectiveOperationException failure) {
        mistakes.add(element, type.getSimpleName() + " needs a constructor that takes nothing.");
      }
    }
    return rules;
  }

  /** The compiler's bridge takes Object; the method that the author wrote has the real type. */
  private static Class<?> judgedBy(Class<?> validator) {
    return Arrays.stream(validator.getMethods())
        .filter(method -> method.getName().equals("validate") && !method.isBridge())
        .filter(method -> method.getParameterCount() == 2)
        .<Class<?>>map(method -> method.getParameterTypes()[0])
        .findFirst()
        .orElse(Object.class);
  }

  @SuppressWarnings("unchecked") // The caller has matched the type that it judges.
  private static Validator<Object> instantiate(Class<? extends Validator<?>> type)
      throws ReflectiveOperationException {
    Constructor<? extends Validator<?>> constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    return (Validator<Object>) constructor.newInstance();
  }

  private static Rule rule(Validator<Object> validator, Codec codec) {
    return (value, place) -> decoded(codec, value).ifPresent(it -> validator.validate(it, place));
  }

  /** Empty for a value that must wait, or that another rule refuses. */
  static Optional<Object> decoded(Codec codec, Value value) {
    try {
      return value.isWhollyKnown() ? Optional.of(Decoder.decode(codec, value)) : Optional.empty();
    } catch (ValueException refused) {
      return Optional.empty();
    }
  }
}
