package dev.tenon.client.internal.lifecycle;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.value.Value;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** What an {@link ObjectLifecycle} needs from the engine or the program that drives it. */
public interface LifecycleDriver {
  /** What errors call the object. */
  String label();

  Context context();

  /** Makes a call. The result comes on the driver's own thread. */
  <T> CompletableFuture<T> ask(Function<ProviderService, CompletableFuture<T>> call);

  /** Makes the call, unless the driver has this provider's answer to this request. */
  default CompletableFuture<Reply<Results.Planned>> plan(
      ProviderService provider,
      Requests.Plan request,
      Supplier<CompletableFuture<Reply<Results.Planned>>> call) {
    return call.get();
  }

  /** Says where the diagnostics belong, as far as the driver knows. */
  List<Diagnostic> place(List<Diagnostic> found);

  /** Keeps warnings that have their place. */
  void warn(List<Diagnostic> warnings);

  /** Hears of each value with marks before a provider does, to keep its secrets out of messages. */
  void conceal(Value value);

  /** Keeps the log back until the result is run. */
  Runnable holdLog();

  /** A provider's result with the marks that it lost on the wire, from what it was made of. */
  Value marked(Value result, Value origin);

  /** A marked value without the parts in which a difference is no change. */
  default Value comparable(Value marked) {
    return marked;
  }
}
