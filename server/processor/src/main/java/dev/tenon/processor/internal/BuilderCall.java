package dev.tenon.processor.internal;

import dev.tenon.sdk.Provider;
import dev.tenon.sdk.internal.binding.DeclarationErrors;
import dev.tenon.sdk.internal.binding.DeclarationErrors.Mistake;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call of {@code Provider.named} or of its builder, as found in the source, to be made again with
 * skeletons.
 */
record BuilderCall(Method method, List<Object> arguments) {
  private static final String NOT_RUN = "the author's code does not run in the compiler";

  private record NoSettings() {}

  /** Stands for a lambda of the author's. Only a custom type's parser is ever called. */
  static Object codeOf(Class<?> functional) {
    return Proxy.newProxyInstance(
        Provider.class.getClassLoader(),
        new Class<?>[] {functional},
        (proxy, method, arguments) -> notRun(method));
  }

  boolean starts() {
    return method.getDeclaringClass() == Provider.class;
  }

  /** The classes that it names. */
  List<Class<?>> classes() {
    return arguments.stream()
        .filter(Class.class::isInstance)
        .<Class<?>>map(Class.class::cast)
        .toList();
  }

  /** What {@code build()} says after these calls, if all of {@code custom} are written so. */
  static List<Mistake> mistakes(List<BuilderCall> calls, List<Class<?>> custom, Class<?> written) {
    Provider.Builder<?> builder = Provider.named("unnamed", NoSettings.class, settings -> settings);
    for (BuilderCall call : calls) {
      builder = call.makeOn(call.starts() ? null : builder);
    }
    for (Class<?> type : custom) {
      builder = builder.type(type, written, BuilderCall::notRun, BuilderCall::notRun);
    }
    try {
      builder.build();
      return List.of();
    } catch (DeclarationErrors.Refusal refusal) {
      return refusal.mistakes().stream().filter(it -> !it.text().contains(NOT_RUN)).toList();
    }
  }

  @SuppressWarnings({
    "TypeParameterUnusedInFormals",
    "UnusedVariable"
  }) // It stands for any function.
  private static <T> T notRun(Object argument) {
    throw new IllegalArgumentException(NOT_RUN);
  }

  private Provider.Builder<?> makeOn(Provider.@Nullable Builder<?> builder) {
    try {
      return (Provider.Builder<?>) method.invoke(builder, arguments.toArray());
    } catch (IllegalAccessException | InvocationTargetException failure) {
      throw new LinkageError(method.getName() + " cannot be called", failure);
    }
  }
}
