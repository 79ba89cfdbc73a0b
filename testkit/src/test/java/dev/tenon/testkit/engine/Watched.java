package dev.tenon.testkit.engine;

import com.google.common.reflect.Reflection;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import java.lang.reflect.Proxy;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Puts a test between the core and a provider. */
final class Watched {
  interface Watcher {
    /** Makes the call, or answers in its place. */
    CompletableFuture<Reply<Results.Applied>> apply(
        Requests.Apply request, ProviderService provider);
  }

  private Watched() {}

  static ProviderService plans(ProviderService provider, Consumer<Requests.Plan> listener) {
    return Reflection.newProxy(
        ProviderService.class,
        (proxy, method, arguments) -> {
          if (method.getName().equals("plan")) {
            listener.accept((Requests.Plan) arguments[0]);
          }
          return method.invoke(provider, arguments);
        });
  }

  static ProviderService applies(ProviderService provider, Watcher watcher) {
    return (ProviderService)
        Proxy.newProxyInstance(
            ProviderService.class.getClassLoader(),
            new Class<?>[] {ProviderService.class},
            (proxy, method, arguments) ->
                method.getName().equals("apply")
                    ? watcher.apply((Requests.Apply) arguments[0], provider)
                    : method.invoke(provider, arguments));
  }
}
