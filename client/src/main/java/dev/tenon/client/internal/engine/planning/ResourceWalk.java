package dev.tenon.client.internal.engine.planning;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.eval.InstanceScope;
import dev.tenon.client.internal.engine.eval.ModuleScope;
import dev.tenon.client.internal.engine.graph.Node;
import dev.tenon.client.internal.engine.instance.BlockInstances;
import dev.tenon.client.internal.engine.instance.DataReads;
import dev.tenon.client.internal.engine.instance.Pass;
import dev.tenon.client.internal.engine.schedule.Done;
import dev.tenon.client.internal.engine.schedule.Futures;
import dev.tenon.client.internal.engine.validating.DormantCheck;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.proto.internal.provider.Expansion;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Plans all the objects of one resource: its instances, and what else state has under its name. */
final class ResourceWalk {
  private final Planning planning;
  private final Pass pass;
  private final Imports imports;
  private final Set<ResourceInstance> configured = new HashSet<>();

  ResourceWalk(Planning planning) {
    this.planning = planning;
    this.pass = planning.pass();
    this.imports = new Imports(planning);
  }

  /** The instances that the visited blocks have. */
  Set<ResourceInstance> configured() {
    return configured;
  }

  CompletableFuture<Done> visit(Node node) {
    if (!(node instanceof Node.OfResource resource)) {
      pass.evaluation().visit(node);
      return Futures.done();
    }
    ConfigResource address = resource.address();
    ResourceBlock block = pass.configuration().resource(address);
    BlockInstances instances = block == null ? null : new BlockInstances(pass, address, block);
    Map<ResourceInstance, Imports.Wanted> wanted = imports.into(address);
    List<CompletableFuture<Done>> work = new ArrayList<>();
    if (block != null && instances != null) {
      planInstances(address, block, instances, wanted, work);
    }
    wanted.forEach(
        (instance, one) -> {
          if (!configured.contains(instance) && planning.selection().includes(instance)) {
            work.add(pass.scheduler().inSlot(() -> imports.generate(instance, one)));
          }
        });
    planLeftovers(address, block, wanted.keySet(), work);
    return pass.scheduler()
        .all(work)
        .thenApply(done -> instances == null ? done : instances.publish());
  }

  private void planInstances(
      ConfigResource address,
      ResourceBlock block,
      BlockInstances instances,
      Map<ResourceInstance, Imports.Wanted> wanted,
      List<CompletableFuture<Done>> work) {
    if (instances.scopes().isEmpty()) {
      DormantCheck.run(pass, address, block);
    }
    configured.addAll(instances.scopes().keySet());
    List<ConfigResource> awaited =
        block.address().mode() == Resource.Mode.MANAGED
            ? List.of()
            : pass.graph().awaitedBy(address);
    instances
        .scopes()
        .forEach(
            (instance, scope) -> {
              // A destroy needs the values of what its providers refer to, though it is not to go.
              if (planning.selection().includes(instance)
                  || planning.options().mode() == PlanMode.DESTROY) {
                Imports.Wanted one = wanted.get(instance);
                work.add(
                    pass.scheduler()
                        .inSlot(
                            () ->
                                plan(
                                        block,
                                        scope,
                                        instances.expansion(),
                                        awaited,
                                        one == null ? null : one.how())
                                    .thenApply(value -> instances.set(instance, value))));
              } else {
                instances.set(
                    instance,
                    BlockInstances.asStored(
                        pass,
                        instance,
                        planning.draft().objects().get(ObjectAddress.current(instance))));
              }
            });
  }

  private CompletableFuture<Value> plan(
      ResourceBlock block,
      InstanceScope scope,
      Expansion expansion,
      List<ConfigResource> awaited,
      ResourceChange.@Nullable Importing importing) {
    boolean normal = planning.options().mode() == PlanMode.NORMAL;
    boolean waits = normal && planning.draft().hasPending(awaited, scope.module().address());
    return switch (block.address().mode()) {
      case DATA ->
          DataReads.forgivingInCheck(
              pass, block, () -> new DataPlanner(planning, block, scope).plan(expansion, waits));
      case EPHEMERAL -> pass.ephemerals().open(pass, block, scope, expansion, waits);
      case MANAGED -> {
        InstancePlanner planner = new InstancePlanner(planning, block, scope, importing);
        yield normal ? planner.plan(expansion) : planner.refresh();
      }
    };
  }

  private void planLeftovers(
      ConfigResource address,
      @Nullable ResourceBlock block,
      Set<ResourceInstance> imported,
      List<CompletableFuture<Done>> work) {
    List<ObjectAddress> leftovers =
        planning.draft().storedAt(address).stream()
            .filter(
                object ->
                    object.isDeposed()
                        || !(configured.contains(object.instance())
                            || imported.contains(object.instance())))
            .filter(object -> planning.selection().includes(object.instance()))
            .toList();
    if (leftovers.isEmpty()) {
      return;
    }
    RemovalPlanner planner = new RemovalPlanner(planning);
    Set<ModuleInstance> modules =
        pass.evaluation().scopes(address.module()).stream()
            .map(ModuleScope::address)
            .collect(Collectors.toSet());
    leftovers.forEach(
        object ->
            work.add(
                pass.scheduler()
                    .inSlot(
                        () -> planner.plan(object, planner.reasonFor(object, block, modules)))));
  }
}
