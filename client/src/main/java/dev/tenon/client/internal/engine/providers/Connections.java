package dev.tenon.client.internal.engine.providers;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.engine.graph.Node;
import dev.tenon.client.internal.engine.graph.ReferenceGraph;
import dev.tenon.client.internal.engine.schedule.Futures;
import dev.tenon.client.internal.state.StateFile;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The configured providers of one pass. None is configured until an object needs it. */
public final class Connections {
  private final ProviderConfigs configs;
  private final ProviderProcesses processes;
  private final ReferenceGraph graph;
  private final Wiring wiring;
  private final Map<ProviderAddress, CompletableFuture<ProviderService>> services = new HashMap<>();

  public Connections(ProviderConfigs configs, ReferenceGraph graph, Wiring wiring) {
    this.configs = configs;
    this.processes = wiring.processes();
    this.graph = graph;
    this.wiring = wiring;
  }

  public CompletableFuture<ProviderService> to(ProviderAddress address) {
    return services.computeIfAbsent(address, any -> Futures.attempt(() -> configure(address)));
  }

  private CompletableFuture<ProviderService> configure(ProviderAddress address) {
    ProviderConfigs.Written written = configs.find(address);
    Value marked = written.evaluate(wiring.diagnostics());
    wiring.gone().refuse(marked, address, written.block() == null ? null : written.block().range());
    wiring.secrets().notice(marked);
    Value config = Marks.strip(marked);
    ProviderService running =
        followsResources(address) ? null : processes.configuredWith(address, config);
    if (running != null) {
      return completedFuture(running);
    }
    ProviderService service = processes.unused(address.source());
    Requests.Configure request =
        new Requests.Configure(config, StateFile.COMPATIBLE_VERSION, Context.TENON);
    return wiring
        .loop()
        .adopt(service.validateProvider(config))
        .thenCompose(
            found -> {
              wiring.report(written.place(found));
              return wiring.loop().adopt(service.configure(request));
            })
        .thenApply(
            found -> {
              wiring.report(written.place(found));
              processes.remember(address, config, service);
              return service;
            });
  }

  /** Then what it connects to may have been replaced, though its arguments are the same. */
  private boolean followsResources(ProviderAddress address) {
    return !ReferenceGraph.resourcesAmong(
            graph.order().reach(List.of(new Node.Provider(address.withKey(InstanceKey.NONE)))))
        .isEmpty();
  }
}
