package dev.tenon.client.internal.engine.planning;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.tenon.client.internal.address.ConfigNode;
import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.eval.ModuleScope;
import dev.tenon.client.internal.engine.graph.ReferenceGraph;
import dev.tenon.client.internal.engine.instance.BlockInstances;
import dev.tenon.client.internal.engine.instance.ConfiguredInstance;
import dev.tenon.client.internal.engine.instance.DestroyProvisioners;
import dev.tenon.client.internal.engine.instance.Walk;
import dev.tenon.client.internal.engine.objects.ResourceObject;
import dev.tenon.client.internal.engine.providers.ConfiguredSchemas;
import dev.tenon.client.internal.engine.secrets.ArgumentSources;
import dev.tenon.client.internal.engine.validating.NoInstanceCheck;
import dev.tenon.client.internal.machine.Done;
import dev.tenon.client.internal.machine.Futures;
import dev.tenon.client.internal.moves.Removals;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Plans all the objects of each resource: its instances, and what else state has under its name.
 */
final class ResourceWalk {
  private final Configuration configuration;
  private final ReferenceGraph graph;
  private final ConfiguredSchemas schemas;
  private final PlanGoal goal;
  private final PlanDraft draft;
  private final EarlierRounds earlier;
  private final Deferrals deferrals;
  private final Walk walk;
  private final Diagnostics diagnostics;
  private final Refresher refresher;
  private final RemovalPlanner removals;
  private final InstancePlanner managed;
  private final DataPlanner data;
  private final ImportPlanner imports;
  private final Set<ResourceInstance> configured = new HashSet<>();

  ResourceWalk(
      CheckedConfiguration checked,
      PlanGoal goal,
      PlanDraft draft,
      ResendOptions resends,
      EarlierRounds earlier,
      Walk walk,
      Diagnostics diagnostics) {
    this.configuration = checked.configuration();
    this.graph = checked.graph();
    this.schemas = checked.schemas();
    this.goal = goal;
    this.draft = draft;
    this.earlier = earlier;
    this.deferrals = new Deferrals(graph.order(), walk, goal.spreadsDeferrals());
    this.walk = walk;
    this.diagnostics = diagnostics;
    refresher = new Refresher(draft, walk.reporter(), goal.options().refresh());
    Removals removed = Removals.of(configuration);
    ProtectionPlanner protection = new ProtectionPlanner(draft, walk);
    removals =
        new RemovalPlanner(
            draft, removed, protection, new DestroyProvisioners(removed, walk), diagnostics);
    ChangeChooser chooser =
        new ChangeChooser(
            draft,
            graph,
            goal.options().replace(),
            resends,
            earlier,
            goal.options().allowDeferral()
                ? new AwaitedReads(new ArgumentSources(configuration, schemas), draft)
                : null,
            removals,
            walk.provisioners());
    managed =
        new InstancePlanner(
            draft,
            walk.preparer(),
            refresher,
            protection,
            chooser,
            removals,
            goal.options().minimalRefresh());
    data = new DataPlanner(goal, draft, walk.preparer(), walk.dataReader());
    imports =
        new ImportPlanner(
            new ImportBlocks(
                goal.imports(configuration),
                configuration,
                walk.scopes().root(),
                walk.repetitions(),
                walk.reevaluation(),
                walk.objects()),
            draft,
            refresher,
            walk.objects(),
            goal.options().generateConfig(),
            diagnostics);
  }

  /** The instances that the visited blocks have. */
  Set<ResourceInstance> configured() {
    return configured;
  }

  Deferrals deferrals() {
    return deferrals;
  }

  CompletableFuture<Done> visit(ConfigNode node) {
    boolean hasObjects =
        node instanceof ConfigNode.OfResource block && !draft.storedAt(block.address()).isEmpty();
    return deferrals.visit(node, hasObjects, () -> plan(node));
  }

  private CompletableFuture<Done> plan(ConfigNode node) {
    if (!(node instanceof ConfigNode.OfResource resource)) {
      return walk.evaluation().visit(node);
    }
    ConfigResource address = resource.address();
    ResourceBlock block = configuration.resource(address);
    if (block == null) {
      return imports
          .into(address)
          .thenCompose(wanted -> walk.scheduler().all(planOthers(address, wanted)));
    }
    return walk.expander()
        .expand(address, block)
        .thenCompose(
            instances ->
                imports.into(address).thenCompose(wanted -> plan(address, instances, wanted)));
  }

  private CompletableFuture<Done> plan(
      ConfigResource address,
      BlockInstances instances,
      Map<ResourceInstance, WantedImport> wanted) {
    if (instances.all().isEmpty()) {
      new NoInstanceCheck(configuration, schemas, walk.scopes().root().scope(), diagnostics)
          .run(address);
    }
    List<ConfigResource> awaited =
        address.resource().mode() == Resource.Mode.MANAGED
            ? List.of()
            : goal.awaitedBy(address, graph);
    List<CompletableFuture<Done>> work = new ArrayList<>();
    for (ConfiguredInstance instance : instances.all()) {
      configured.add(instance.address());
      if (goal.looksAt(instance.address())) {
        WantedImport toImport = wanted.get(instance.address());
        work.add(
            walk.scheduler()
                .inSlot(
                    instance.provider(),
                    () ->
                        deferrals.visit(
                            instance.address(),
                            () ->
                                plan(instance, awaited, toImport)
                                    .thenApply(value -> instances.set(instance, value)),
                            () -> {
                              walk.preparer().postpone(instance);
                              instances.set(instance, valueInState(instance));
                            })));
      } else {
        instances.set(instance, valueInState(instance));
      }
    }
    work.addAll(planOthers(address, wanted));
    return walk.scheduler().all(work).thenApply(done -> instances.publish());
  }

  private Value valueInState(ConfiguredInstance instance) {
    return walk.objects()
        .valueInState(
            instance.address(), draft.objects().get(ObjectAddress.current(instance.address())));
  }

  private CompletableFuture<Value> plan(
      ConfiguredInstance instance, List<ConfigResource> awaited, @Nullable WantedImport wanted) {
    Value settled = earlier.valueOf(instance.address());
    if (settled != null) {
      return walk.preparer().recheck(instance, settled);
    }
    boolean waits = draft.hasPending(awaited, instance.address().module());
    return switch (instance.address().resource().mode()) {
      case DATA -> data.plan(instance, waits);
      case EPHEMERAL -> walk.ephemerals().open(instance, waits && !waitsOnlyForDestroys(awaited));
      case MANAGED -> goal.plan(managed, instance, wanted == null ? null : wanted.how());
    };
  }

  /** With deferral those may in turn wait for what an ephemeral value configures. */
  private boolean waitsOnlyForDestroys(List<ConfigResource> awaited) {
    return goal.options().allowDeferral()
        && awaited.stream()
            .flatMap(block -> draft.actionsOn(block).stream())
            .noneMatch(change -> change.action().writes());
  }

  /** Plans the imports and the stored objects that no configured instance stands for. */
  private List<CompletableFuture<Done>> planOthers(
      ConfigResource address, Map<ResourceInstance, WantedImport> wanted) {
    List<CompletableFuture<Done>> work = new ArrayList<>();
    wanted.forEach(
        (instance, one) -> {
          if (!configured.contains(instance) && goal.selection().includes(instance)) {
            ProviderSource provider =
                configuration.root().providerSource(one.block().providerOrImplied().localName());
            work.add(walk.scheduler().inSlot(provider, () -> imports.generate(instance, one)));
          }
        });
    List<ObjectAddress> leftovers =
        draft.storedAt(address).stream()
            .filter(
                object ->
                    object.isDeposed()
                        || !(configured.contains(object.instance())
                            || wanted.containsKey(object.instance())
                            || earlier.valueOf(object.instance()) != null))
            .filter(object -> goal.selection().includes(object.instance()))
            .toList();
    if (!leftovers.isEmpty()) {
      Set<ModuleInstance> modules =
          walk.scopes().of(address.module()).stream().map(ModuleScope::address).collect(toSet());
      leftovers.forEach(
          object ->
              work.add(
                  walk.scheduler()
                      .inSlot(
                          requireNonNull(draft.startingObjects().get(object)).provider().source(),
                          () ->
                              deferrals.visit(
                                  object.instance(),
                                  () -> planLeftover(object, modules),
                                  () -> {}))));
    }
    return work;
  }

  private CompletableFuture<Done> planLeftover(ObjectAddress address, Set<ModuleInstance> modules) {
    if (!address.instance().isManaged()) {
      draft.objects().remove(address);
      return Futures.done();
    }
    ResourceObject object =
        walk.objects().of(address, requireNonNull(draft.objects().get(address)));
    return refresher
        .load(walk.objects().lifecycleOf(object))
        .thenCompose(
            prior ->
                prior.stored() == null
                    ? Futures.done()
                    : goal.planLeftover(removals, prior, removals.reasonFor(object, modules)));
  }
}
