package dev.tenon.client.internal.engine.providers;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.client.internal.host.Providers;
import dev.tenon.client.internal.machine.Done;
import dev.tenon.client.internal.machine.Futures;
import dev.tenon.client.internal.machine.Machine;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.value.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one process for each provider configuration, from one walk to the next. An apply goes on
 * with that of its plan, or ends it.
 */
public final class ProviderProcesses {
  /** Past this, as when a person was asked to approve, credentials may have expired. */
  private static final Duration FRESH_FOR = Duration.ofMinutes(1);

  /** {@code config} is null unless a later walk may use the process. */
  private record Running(ProviderService service, @Nullable Value config, Instant since) {}

  private final Providers providers;
  private final Machine machine;
  private final Map<ProviderAddress, Running> running = new HashMap<>();
  private final PlanAnswers answers = new PlanAnswers();
  private final IdentityHashMap<ProviderService, Set<CompletableFuture<?>>> borrowed =
      new IdentityHashMap<>();

  public ProviderProcesses(Providers providers, Machine machine) {
    this.providers = providers;
    this.machine = machine;
  }

  /** A process that has lately been given just this configuration, or null. */
  @Nullable ProviderService configuredWith(ProviderAddress address, Value config) {
    Running known = running.get(address);
    return known != null
            && config.equals(known.config())
            && machine.now().isBefore(known.since().plus(FRESH_FOR))
        ? known.service()
        : null;
  }

  /** A process for the caller to configure. Any that the configuration had is ended first. */
  CompletableFuture<ProviderService> replace(ProviderAddress address) {
    Running old = running.remove(address);
    CompletableFuture<Done> ended =
        old == null ? Futures.done() : release(address.source(), old.service());
    return ended.thenApply(
        done -> {
          ProviderService service = providers.open(address.source());
          running.put(address, new Running(service, null, machine.now()));
          return service;
        });
  }

  private CompletableFuture<Done> release(ProviderSource source, ProviderService service) {
    Set<CompletableFuture<?>> calls = borrowed.getOrDefault(service, Set.of());
    calls = calls.stream().filter(call -> !call.isDone()).collect(toSet());
    if (!calls.isEmpty()) {
      return CompletableFuture.allOf(calls.toArray(new CompletableFuture<?>[0]))
          .handle((done, failure) -> Done.DONE)
          .thenCompose(done -> release(source, service));
    }
    borrowed.remove(service);
    providers.release(source, service);
    return Futures.done();
  }

  public void retire() {
    running.replaceAll((address, known) -> new Running(known.service(), null, known.since()));
  }

  void allowReuse(ProviderAddress address, Value config, ProviderService service) {
    running.put(address, new Running(service, config, machine.now()));
  }

  /** Makes a call that needs no configuration. Its process is not ended under it. */
  @SuppressWarnings("CollectionUndefinedEquality") // The set goes by identity.
  <T> CompletableFuture<T> borrow(
      ProviderSource source, Function<ProviderService, CompletableFuture<T>> call) {
    ProviderService service = providers.unconfigured(source);
    CompletableFuture<T> result = call.apply(service);
    Set<CompletableFuture<?>> calls =
        borrowed.computeIfAbsent(service, any -> Sets.newIdentityHashSet());
    calls.add(result);
    Futures.onEnd(result, () -> calls.remove(result));
    return result;
  }

  public PlanAnswers answers() {
    return answers;
  }
}
