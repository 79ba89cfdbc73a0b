package dev.tenon.client.internal.engine.pinning;

import dev.tenon.client.internal.address.ConfigNode;
import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.ModuleConfig;
import dev.tenon.client.internal.config.OutputBlock;
import dev.tenon.client.internal.config.ProviderBlock;
import dev.tenon.client.internal.config.ProvisionerBlock;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.eval.ModuleScope;
import dev.tenon.client.internal.engine.eval.RepetitionItem;
import dev.tenon.client.internal.engine.graph.BlockSchemas;
import dev.tenon.client.internal.engine.graph.ReferenceGraph;
import dev.tenon.client.internal.engine.instance.BlockInstances;
import dev.tenon.client.internal.engine.instance.ConfiguredInstance;
import dev.tenon.client.internal.engine.instance.Walk;
import dev.tenon.client.internal.engine.objects.ResourceArguments;
import dev.tenon.client.internal.engine.pinning.ExpressionPinner.Use;
import dev.tenon.client.internal.engine.secrets.Site;
import dev.tenon.client.internal.engine.secrets.UnstoredSources;
import dev.tenon.client.internal.hcl.Body;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.client.internal.hcl.decode.BlockDecoder;
import dev.tenon.client.internal.hcl.decode.Origin;
import dev.tenon.client.internal.machine.Done;
import dev.tenon.client.internal.machine.Futures;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.proto.internal.lifecycle.ResultConsistency;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/**
 * Evaluates a configuration over a plan's own values, and pins all that decides where the plan acts
 * and what it stores. It runs when the plan is saved, and again before it is applied.
 */
public final class PinningWalk {
  private final Configuration configuration;
  private final BlockSchemas schemas;
  private final UnstoredSources sources;
  private final Plan plan;
  private final Walk walk;
  private final Map<ObjectAddress, ResourceChange> changes = new HashMap<>();
  private final Pins pins = new Pins();

  public PinningWalk(
      Configuration configuration,
      BlockSchemas schemas,
      UnstoredSources sources,
      Plan plan,
      Walk walk) {
    this.configuration = configuration;
    this.schemas = schemas;
    this.sources = sources;
    this.plan = plan;
    this.walk = walk;
    plan.changes().forEach(change -> changes.put(change.address(), change));
  }

  /** What cannot be evaluated stays unknown, as it will the other time. */
  public Pins run(ReferenceGraph graph) {
    graph
        .order()
        .sorted()
        .forEach(node -> walk.scheduler().await(Futures.attempt(() -> visit(node))));
    for (ModuleConfig module : configuration.modules().values()) {
      for (ModuleScope scope : walk.scopes().of(module.path())) {
        module.providers().forEach(block -> pinProvider(block, scope));
      }
    }
    if (plan.mode() == PlanMode.NORMAL) {
      for (OutputBlock output : configuration.root().outputs().values()) {
        pinner("output." + output.name())
            .pin(
                output.value(),
                walk.scopes().root().scope(),
                Site.in(configuration.root()),
                Use.STORED);
      }
    }
    return pins;
  }

  private CompletableFuture<Done> visit(ConfigNode node) {
    if (node instanceof ConfigNode.OfResource resource) {
      ResourceBlock block = configuration.resource(resource.address());
      return block == null
          ? Futures.done()
          : walk.expander()
              .expand(resource.address(), block)
              .thenApply(instances -> visit(resource.address(), instances));
    }
    return node instanceof ConfigNode.Check ? Futures.done() : walk.evaluation().visit(node);
  }

  private Done visit(ConfigResource address, BlockInstances instances) {
    Block schema = Objects.requireNonNull(schemas.of(address)).block();
    for (ConfiguredInstance instance : instances.all()) {
      pins.add(
          "the instances of " + address,
          instance.address() + " " + walk.preparer().objectOf(instance).provider());
      ResourceChange change = changes.get(ObjectAddress.current(instance.address()));
      ResourceChange write = change != null && change.action().writes() ? change : null;
      instances.set(instance, write == null ? stored(instance) : planned(write.after()));
      // An ephemeral resource is opened again, and a data source with unstored results read again.
      if (write != null || !instance.address().isManaged()) {
        pinArguments(instance, schema, write != null && write.action() == Action.UPDATE);
      }
      Expression protection = instance.block().lifecycle().preventDestroy();
      if (protection != null && plan.mode() == PlanMode.NORMAL) {
        Site site = Site.of(instance.scope().module().config(), instance.block());
        pinner("prevent_destroy of " + address).pin(protection, instance.scope(), site, Use.STORED);
      }
      if (write != null && write.action().creates()) {
        pinProvisioners(instance);
      }
    }
    return instances.publish();
  }

  private Value stored(ConfiguredInstance instance) {
    return walk.objects()
        .valueInState(instance.address(), plan.priorState().current(instance.address()));
  }

  /** A plan has null for an unstored part, which is not what references to it will give. */
  private static Value planned(Value after) {
    if (after.marks().stream().anyMatch(Marks::isUnstored)) {
      return Value.unknown(after.type()).withMarks(after.marks());
    }
    return after.containsMarks() ? Parts.map(after, (step, part) -> planned(part)) : after;
  }

  private void pinArguments(ConfiguredInstance instance, Block schema, boolean isUpdate) {
    ResourceBlock block = instance.block();
    Site site = Site.of(instance.scope().module().config(), block);
    if (block.address().mode() == Resource.Mode.EPHEMERAL) {
      BlockDecoder.expressionsAt(block.body(), schema, Path.ROOT)
          .forEach(
              argument ->
                  pinner(instance.address()).pin(argument, instance.scope(), site, Use.PASSING));
      return;
    }
    if (isUpdate && block.lifecycle().ignoreAllChanges()) {
      return;
    }
    Value stored =
        ResourceArguments.stored(walk.preparer().objectOf(instance), instance.scope(), isUpdate);
    Parts.forEach(
        stored, (step, value) -> pinArgument(instance, schema, Path.ROOT.then(step), value));
  }

  private void pinArgument(ConfiguredInstance instance, Block schema, Path argument, Value value) {
    Body body = instance.block().body();
    Site site = Site.of(instance.scope().module().config(), instance.block());
    if (value.isNull()
        || BlockDecoder.expressionsAt(body, schema, argument).stream()
            .noneMatch(expression -> sources.isWithheld(expression, site))) {
      return;
    }
    ExpressionPinner pinner = pinner(instance.address() + "." + argument);
    pins.add(pinner.subject(), value);
    for (Path unknown : ResultConsistency.unknownPaths(value)) {
      List<Expression> written = BlockDecoder.expressionsAt(body, schema, argument.then(unknown));
      // Among several is the for_each of a dynamic block, which is not stored as it is.
      Use use =
          written.size() == 1 && !Marks.any(value, Marks::isUnstored) ? Use.STORED : Use.STEERING;
      written.forEach(expression -> pinner.pin(expression, instance.scope(), site, use));
    }
  }

  private void pinProvisioners(ConfiguredInstance instance) {
    Site site = Site.of(instance.scope().module().config(), instance.block());
    for (ProvisionerBlock provisioner : instance.block().provisioners(false)) {
      for (Origin argument : provisioner.origins()) {
        pinner("a provisioner of " + instance.address())
            .pin(argument.expression(), instance.scope(), site, Use.PASSING);
      }
    }
  }

  private void pinProvider(ProviderBlock block, ModuleScope module) {
    ProviderArguments arguments = ProviderArguments.of(block, module.config(), schemas);
    ExpressionPinner pinner = pinner("the configuration of " + arguments.address());
    walk.scheduler()
        .await(
            Futures.attempt(
                    () ->
                        walk.repetitions()
                            .evaluate(arguments.site().repetition(), module, arguments.address()))
                .thenApply(
                    instances -> {
                      for (RepetitionItem item : instances.all()) {
                        pins.add(pinner.subject(), item.key().toString());
                        for (Expression argument : arguments.steering()) {
                          pinner.pin(argument, module.scope(item), arguments.site(), Use.STEERING);
                        }
                      }
                      return Done.DONE;
                    }));
  }

  private ExpressionPinner pinner(Object subject) {
    return new ExpressionPinner(
        configuration, sources, walk.scopes().root().scope(), pins, subject.toString());
  }
}
