package dev.tenon.client.internal.engine.providers;

import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.machine.Done;
import dev.tenon.client.internal.machine.Futures;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * What providers have said for a plan, so that its apply need not ask the same process the same
 * again. Each answer serves once.
 */
public final class PlanAnswers {
  private record Validated(ProviderService service, Value config) {}

  private record Planned(
      ProviderService service,
      Requests.Plan request,
      CompletableFuture<Reply<Results.Planned>> reply) {}

  private final Map<ObjectAddress, Validated> validated = new HashMap<>();
  private final Map<ObjectAddress, Planned> planned = new HashMap<>();
  private boolean keeps = true;

  /** For a plan that this engine will not apply. */
  public void keepNone() {
    keeps = false;
  }

  /** A new plan must ask again, and give its warnings again. */
  public void forget() {
    validated.clear();
    planned.clear();
  }

  public CompletableFuture<Done> validate(
      ProviderService service,
      ObjectAddress address,
      Value config,
      Supplier<CompletableFuture<Done>> validation) {
    Validated asked = new Validated(service, config);
    if (asked.equals(validated.remove(address))) {
      return Futures.done();
    }
    return validation
        .get()
        .thenApply(
            done -> {
              if (keeps && config.isWhollyKnown()) {
                validated.put(address, asked);
              }
              return done;
            });
  }

  /** Only the plan of a new object is kept: most others change nothing, and are not applied. */
  public CompletableFuture<Reply<Results.Planned>> plan(
      ProviderService service,
      ObjectAddress address,
      Requests.Plan request,
      boolean mayReuse,
      Supplier<CompletableFuture<Reply<Results.Planned>>> call) {
    Planned earlier = planned.remove(address);
    if (mayReuse
        && earlier != null
        && earlier.service().equals(service)
        && earlier.request().equals(request)) {
      return earlier.reply();
    }
    CompletableFuture<Reply<Results.Planned>> reply = call.get();
    if (keeps && request.prior().value().isNull() && request.config().isWhollyKnown()) {
      planned.put(address, new Planned(service, request, reply));
    }
    return reply;
  }
}
