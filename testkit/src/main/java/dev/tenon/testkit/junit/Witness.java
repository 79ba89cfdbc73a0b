package dev.tenon.testkit.junit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.reflect.Reflection;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.testkit.internal.ProviderInstance;
import dev.tenon.value.Value;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Keeps what a provider tells a core, and the core does not pass on whole. */
final class Witness {
  private final Set<String> warnings = new LinkedHashSet<>();
  private final ListMultimap<String, Value> opened = ArrayListMultimap.create();

  synchronized List<String> warnings() {
    return List.copyOf(warnings);
  }

  synchronized List<Value> opened(String type) {
    return List.copyOf(opened.get(type));
  }

  ProviderInstance watch(ProviderInstance instance) {

    ProviderService watched =
        Reflection.newProxy(
            ProviderService.class,
            (proxy, method, arguments) -> {
              Object request = arguments == null ? null : arguments[0];

              Object outcome = invoke(instance.service(), method, arguments);
              return outcome instanceof CompletableFuture<?> pending
                  ? pending.whenComplete((answer, failure) -> note(request, answer))
                  : outcome;
            });
    return new ProviderInstance(watched, instance);
  }

  private static Object invoke(
      ProviderService service, Method method, Object @Nullable [] arguments) throws Throwable {
    try {
      return method.invoke(service, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private synchronized void note(@Nullable Object request, @Nullable Object answer) {
    if (answer instanceof Reply<?> reply) {
      note(request, reply.diagnostics());
      if (request instanceof Requests.Evaluate open
          && reply.result() instanceof Results.Opened result) {
        opened.put(open.type(), result.value());
      }
    } else if (answer instanceof List<?> diagnostics) {
      for (Object one : diagnostics) {
        if (one instanceof Diagnostic found && !found.isError()) {
          warnings.add(found.summary() + ": " + found.detail());
        }
      }
    }
  }
}
