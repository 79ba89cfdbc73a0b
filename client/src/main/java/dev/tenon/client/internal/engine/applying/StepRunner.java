package dev.tenon.client.internal.engine.applying;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.instance.BlockInstances;
import dev.tenon.client.internal.engine.instance.ConfiguredInstance;
import dev.tenon.client.internal.engine.instance.DestroyProvisioners;
import dev.tenon.client.internal.engine.instance.PreventDestroy;
import dev.tenon.client.internal.engine.instance.Walk;
import dev.tenon.client.internal.engine.planning.EarlierRounds;
import dev.tenon.client.internal.machine.Done;
import dev.tenon.client.internal.machine.Futures;
import dev.tenon.client.internal.moves.Removals;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.DeferredWork;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.plan.Step;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the steps of one plan, each when it is asked to. */
final class StepRunner {
  private record Expanded(Step.Expand step, BlockInstances instances) {}

  private final Configuration configuration;
  private final EarlierRounds rounds;
  private final boolean hasLaterRound;
  private final Set<ObjectAddress> deferred = new HashSet<>();
  private final Walk walk;
  private final ChangedFiles files;
  private final AppliedObjects applied;
  private final AppliedProtection protection;
  private final WriteStep writes;
  private final ReadStep reads;
  private final DeleteStep deletes;
  private final UnchangedValues unchanged;
  private final Map<ObjectAddress, ResourceChange> changes = new HashMap<>();
  private final Set<ConfigResource> changing = new HashSet<>();

  /** The blocks that depend on one that changes. */
  private final Set<ConfigResource> followers = new HashSet<>();

  private final Map<ConfigResource, Expanded> expanded = new HashMap<>();

  /** The unstored arguments that are yet to be sent again. */
  private final Map<ResourceInstance, List<String>> unwritten = new LinkedHashMap<>();

  StepRunner(
      Configuration configuration,
      Plan plan,
      EarlierRounds rounds,
      Walk walk,
      AppliedObjects applied,
      ChangedFiles files,
      Diagnostics diagnostics) {
    this.files = files;
    this.configuration = configuration;
    this.rounds = rounds;
    this.hasLaterRound = !plan.isComplete() && plan.mode() == PlanMode.NORMAL;
    plan.deferred().stream()
        .filter(work -> !work.onlyDestroy())
        .map(DeferredWork::object)
        .filter(Objects::nonNull)
        .forEach(deferred::add);
    this.walk = walk;
    this.applied = applied;
    for (ResourceChange change : plan.changes()) {
      changes.put(change.address(), change);
      if (change.action() != Action.NO_OP) {
        changing.add(change.instance().config());
      }
      if (!change.resentPaths().isEmpty()) {
        unwritten.put(
            change.instance(),
            change.resentPaths().stream()
                .map(path -> requireNonNull(Parts.nameOf(path.steps().get(0))))
                .distinct()
                .toList());
      }
    }
    PlannedPriors priors = new PlannedPriors(plan.priorState(), applied, plan.options().refresh());
    protection = new AppliedProtection(new PreventDestroy(walk.reevaluation()), applied);
    writes =
        new WriteStep(
            walk.preparer(),
            priors,
            applied,
            protection,
            walk.provisioners(),
            walk.reporter(),
            files,
            followers::contains,
            diagnostics);
    reads = new ReadStep(walk.preparer(), walk.dataReader(), applied);
    deletes =
        new DeleteStep(
            walk.objects(),
            priors,
            applied,
            new DestroyProvisioners(Removals.of(configuration), walk),
            walk.reporter(),
            diagnostics);
    unchanged =
        new UnchangedValues(
            walk.preparer(),
            walk.objects(),
            walk.dataReader(),
            priors,
            applied,
            protection,
            plan.options().isPartial());
  }

  CompletableFuture<Done> run(Step step) {
    if (step instanceof Step.Evaluate evaluate) {
      return walk.evaluation().visit(evaluate.node());
    }
    if (step instanceof Step.Expand expand) {
      ResourceBlock block = configuration.resource(expand.resource());
      return block == null
          ? Futures.done()
          : walk.expander()
              .expand(expand.resource(), block)
              .thenCompose(instances -> begin(expand, instances));
    }
    if (step instanceof Step.Write write) {
      ResourceChange change = requireNonNull(changes.get(ObjectAddress.current(write.instance())));
      return walk.scheduler().inSlot(change.provider().source(), () -> write(change));
    }
    if (step instanceof Step.Delete delete) {
      ResourceChange change = requireNonNull(changes.get(delete.address()));
      return walk.scheduler().inSlot(change.provider().source(), () -> deletes.run(change));
    }
    if (step instanceof Step.DropData drop) {
      return applied.remove(drop.addresses());
    }
    Expanded block =
        step instanceof Step.Publish publish ? expanded.remove(publish.resource()) : null;
    return completedFuture(block == null ? Done.DONE : block.instances().publish());
  }

  /** For when every step has succeeded. */
  CompletableFuture<Done> conclude() {
    return protection.lift();
  }

  /** Finds the values of the instances that no step writes. */
  private CompletableFuture<Done> begin(Step.Expand step, BlockInstances instances) {
    expanded.put(step.resource(), new Expanded(step, instances));
    if (step.dependencies().stream()
        .anyMatch(it -> changing.contains(it) || followers.contains(it))) {
      followers.add(step.resource());
    }
    List<CompletableFuture<Done>> work = new ArrayList<>();
    for (ConfiguredInstance instance : instances.all()) {
      ResourceChange change = changes.get(ObjectAddress.current(instance.address()));
      if (deferred.contains(ObjectAddress.current(instance.address()))) {
        walk.preparer().postpone(instance);
      } else if (change == null || !change.action().writes()) {
        work.add(
            walk.scheduler()
                .inSlot(
                    instance.provider(),
                    () ->
                        valueOf(instance, change, step)
                            .thenApply(value -> set(instances, instance, value))));
      }
    }
    return walk.scheduler().all(work);
  }

  private CompletableFuture<Value> valueOf(
      ConfiguredInstance instance, @Nullable ResourceChange change, Step.Expand step) {
    Value settled = rounds.valueOf(instance.address());
    if (settled != null) {
      return walk.preparer().recheck(instance, settled);
    }
    return switch (instance.address().resource().mode()) {
      case EPHEMERAL -> walk.ephemerals().open(instance, false);
      case DATA -> unchanged.ofData(instance);
      case MANAGED ->
          change != null && change.action() == Action.NO_OP
              ? unchanged.ofKept(instance, change, step)
              : unchanged.ofOther(instance);
    };
  }

  private Done set(BlockInstances instances, ConfiguredInstance instance, Value value) {
    if (hasLaterRound && wasPlanned(instance.address())) {
      rounds.settle(instance.address(), value);
    }
    return instances.set(instance, value);
  }

  private boolean wasPlanned(ResourceInstance instance) {
    ObjectAddress address = ObjectAddress.current(instance);
    return changes.containsKey(address) || (!instance.isManaged() && applied.get(address) != null);
  }

  private CompletableFuture<Done> write(ResourceChange change) {
    ResourceInstance address = change.instance();
    Expanded block = requireNonNull(expanded.get(address.config()));
    ConfiguredInstance instance = block.instances().find(address);
    if (instance == null) {
      throw Diagnostic.error(
              "Planned instance is not in the configuration",
              "The plan has "
                  + address
                  + (", but a file or variable that decides the instances has changed. "
                          + files.explanation())
                      .stripTrailing())
          .at(requireNonNull(configuration.resource(address.config())).range())
          .exception();
    }
    CompletableFuture<Value> value =
        address.isManaged() ? writes.run(instance, change, block.step()) : reads.run(instance);
    return value.thenApply(
        written -> {
          unwritten.remove(address);
          return set(block.instances(), instance, written);
        });
  }

  /** No later plan can tell that these were due. */
  Optional<Diagnostic> warningOfUnsent() {
    String names =
        unwritten.entrySet().stream()
            .flatMap(
                entry ->
                    entry.getValue().stream()
                        .map(name -> "\n  -resend='" + entry.getKey() + "." + name + "'"))
            .collect(Collectors.joining());
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Diagnostic.warning(
                "Unstored values may not have been sent",
                "This apply was to send new values, and did not finish. A later plan cannot see that, so ask for them:\n"
                    + names
                    + "\n\nA generated value that is gone needs -replace as well."));
  }
}
