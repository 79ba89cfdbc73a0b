package dev.tenon.client.internal.engine.instance;

import dev.tenon.client.internal.config.ProvisionerBlock;
import dev.tenon.client.internal.config.RemovedBlock;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.eval.InstanceScope;
import dev.tenon.client.internal.engine.objects.NoStoreLifecycle;
import dev.tenon.client.internal.engine.objects.ResourceObject;
import dev.tenon.client.internal.machine.Done;
import dev.tenon.client.internal.machine.Futures;
import dev.tenon.client.internal.moves.Removals;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.value.Value;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The provisioners that run before an object is destroyed. They see only what state has of it. */
public record DestroyProvisioners(Removals removals, Walk walk) {

  public CompletableFuture<Done> run(
      NoStoreLifecycle lifecycle, StoredObject stored, Value before) {
    List<ProvisionerBlock> all = of(lifecycle.object(), stored);
    if (all.isEmpty()) {
      return Futures.done();
    }
    return walk.provisioners()
        .run(all, lifecycle.object().address(), scopeOf(lifecycle, stored, before));
  }

  /**
   * Fails the plan if one of them needs a value that was not stored, or an unsupported connection.
   */
  public CompletableFuture<Done> check(
      NoStoreLifecycle lifecycle, StoredObject stored, Value before) {
    List<ProvisionerBlock> all = of(lifecycle.object(), stored);
    if (all.stream().noneMatch(one -> one.kind().isRemote() || !stored.unstoredPaths().isEmpty())) {
      return Futures.done();
    }
    return walk.provisioners()
        .check(all, lifecycle.object().address(), scopeOf(lifecycle, stored, before));
  }

  private InstanceScope scopeOf(NoStoreLifecycle lifecycle, StoredObject stored, Value before) {
    Value self = stored.unstoredPaths().isEmpty() ? before : lifecycle.reads().referable(stored);
    return walk.evaluation().detached(lifecycle.object().instance()).withSelf(self);
  }

  /** A tainted or deposed object was never, or is no longer, in service. */
  private List<ProvisionerBlock> of(ResourceObject object, StoredObject stored) {
    if (stored.tainted() || object.address().isDeposed()) {
      return List.of();
    }
    ResourceBlock block = object.block();
    if (block != null) {
      return block.provisioners(true);
    }
    RemovedBlock removed = removals.covering(object.instance().config());
    return removed == null
        ? List.of()
        : removed.provisioners().stream().filter(ProvisionerBlock::atDestroy).toList();
  }
}
