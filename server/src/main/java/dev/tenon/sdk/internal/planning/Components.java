package dev.tenon.sdk.internal.planning;

import dev.tenon.sdk.Proposal;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.RecordSchema;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Optional;

/** Finds the member that a reference to an accessor names. */
public final class Components {
  private Components() {}

  public static Member member(RecordSchema shape, Proposal.Component<?, ?> component) {
    return methodOf(component)
        .flatMap(shape::component)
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
      return Optional.of(((SerializedLambda) serialise.invoke(reference)).getImplMethodName());
    } catch (ReflectiveOperationException notAReference) {
      return Optional.empty();
    }
  }
}
