package dev.tenon.sdk.internal.planning;

import dev.tenon.sdk.Proposal;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.sdk.internal.binding.Slot;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;

/** Finds the member that a reference to an accessor names. */
public final class Components {
  private Components() {}

  public static Member member(RecordSchema shape, Proposal.Component<?, ?> component) {
    String name = nameOf(shape, component);
    return shape
        .component(name)
        .orElseThrow(
            () ->
                new IllegalArgumentException("the reference names " + shape.noSuchComponent(name)));
  }

  /** As {@link #member}, but an inlined record or choice stands for all of its members. */
  static List<Member> members(RecordSchema shape, Proposal.Component<?, ?> component) {
    String qualified = shape.javaClass().getSimpleName() + "." + nameOf(shape, component);
    for (Slot.Inlined inlined : shape.inlined()) {
      if (inlined.component().toString().equals(qualified)) {
        return shape.members().stream()
            .filter(it -> inlined.shape().member(it.name()).isPresent())
            .toList();
      }
    }
    return List.of(member(shape, component));
  }

  private static String nameOf(RecordSchema shape, Proposal.Component<?, ?> component) {
    return methodOf(component)
        .filter(name -> !name.contains("lambda$"))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "name a component by a reference to its accessor, such as "
                        + shape.javaClass().getSimpleName()
                        + "::name, not by a lambda"));
  }

  /** The serialised form of a method reference is the only place that names the method. */
  private static Optional<String> methodOf(Proposal.Component<?, ?> reference) {
    try {
      Method serialise = reference.getClass().getDeclaredMethod("writeReplace");
      serialise.setAccessible(true);
      SerializedLambda lambda = (SerializedLambda) serialise.invoke(reference);
      if (lambda.getImplMethodSignature().startsWith("(Lkotlin/reflect/KProperty1;")) {
        // Kotlin wraps a property reference in a lambda.
        Object property = lambda.getCapturedArg(0);
        return Optional.of((String) property.getClass().getMethod("getName").invoke(property));
      }
      return Optional.of(lambda.getImplMethodName());
    } catch (ReflectiveOperationException notAReference) {
      return Optional.empty();
    }
  }
}
