package dev.tenon.client.internal.engine.validating;

import dev.tenon.client.internal.address.ConfigNode;
import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.ProviderBlock;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.digraph.Digraph;
import dev.tenon.client.internal.engine.eval.EvaluationMode;
import dev.tenon.client.internal.engine.eval.InstanceCount;
import dev.tenon.client.internal.engine.eval.InstanceScope;
import dev.tenon.client.internal.engine.eval.Instances;
import dev.tenon.client.internal.engine.eval.ModuleScope;
import dev.tenon.client.internal.engine.eval.RepetitionItem;
import dev.tenon.client.internal.engine.eval.UnstoredLeaks;
import dev.tenon.client.internal.engine.graph.BlockSchemas;
import dev.tenon.client.internal.engine.graph.ReferenceGraph;
import dev.tenon.client.internal.engine.instance.ConfiguredInstance;
import dev.tenon.client.internal.engine.instance.PreventDestroy;
import dev.tenon.client.internal.engine.instance.Walk;
import dev.tenon.client.internal.engine.objects.ResourceObject;
import dev.tenon.client.internal.machine.Done;
import dev.tenon.client.internal.machine.Futures;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.provider.Expansion;
import dev.tenon.value.Mark;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Evaluates each block once, for an instance that stands for all of its instances. */
public final class Validation {
  private final Configuration configuration;
  private final BlockSchemas schemas;
  private final StandInMode mode;
  private final Predicate<ConfigNode> isChecked;
  private final Walk walk;
  private final Diagnostics diagnostics = new Diagnostics();
  private final Set<ProviderAddress> validated = new HashSet<>();

  /** Starts a walk that has no state and no variables. */
  public interface WalkStarter {
    Walk start(EvaluationMode mode, Diagnostics diagnostics);
  }

  private Validation(
      Configuration configuration,
      BlockSchemas schemas,
      StandInMode mode,
      Predicate<ConfigNode> isChecked,
      WalkStarter starter) {
    this.isChecked = isChecked;
    this.configuration = configuration;
    this.schemas = schemas;
    this.mode = mode;
    this.walk = starter.start(mode, diagnostics);
  }

  /** What the language and the providers find wrong. */
  public static List<Diagnostic> validate(
      Configuration configuration,
      BlockSchemas schemas,
      ReferenceGraph graph,
      WalkStarter starter) {
    return new Validation(configuration, schemas, new ValidateMode(), node -> true, starter)
        .run(graph.order()).stream().filter(found -> !UnstoredLeaks.isLeak(found)).toList();
  }

  /** The same for some of the resources. */
  public static List<Diagnostic> validateOnly(
      Set<ConfigNode> resources,
      Configuration configuration,
      BlockSchemas schemas,
      ReferenceGraph graph,
      WalkStarter starter) {
    return new Validation(configuration, schemas, new ValidateMode(), resources::contains, starter)
        .run(graph.upTo(resources)).stream().filter(found -> !UnstoredLeaks.isLeak(found)).toList();
  }

  /** Where unstored values would be stored. */
  public static List<Diagnostic> traceUnstored(
      Configuration configuration,
      BlockSchemas schemas,
      ReferenceGraph graph,
      WalkStarter starter) {
    return new Validation(configuration, schemas, new TraceMode(), node -> true, starter)
        .run(graph.order()).stream().filter(UnstoredLeaks::isLeak).toList();
  }

  private List<Diagnostic> run(Digraph<ConfigNode> order) {
    walk.run(
        order,
        node ->
            node instanceof ConfigNode.OfResource resource
                ? visit(resource.address())
                : walk.evaluation().visit(node));
    return diagnostics.list();
  }

  private CompletableFuture<Done> visit(ConfigResource address) {
    ResourceBlock block = configuration.resource(address);
    if (block == null || schemas.of(address) == null) {
      return Futures.done();
    }
    List<ModuleScope> modules = walk.scopes().of(address.module());
    if (modules.isEmpty()) {
      return checkWithoutInstances(address);
    }
    ModuleScope module = modules.get(0);
    return walk.repetitions()
        .evaluate(block.repetition(), module, address)
        .thenCompose(instances -> visit(address, block, module, instances));
  }

  private CompletableFuture<Done> visit(
      ConfigResource address, ResourceBlock block, ModuleScope module, Instances instances) {
    List<RepetitionItem> items = mode.toEvaluate(instances);
    if (items.isEmpty()) {
      module.publish(block.address(), instances, item -> Value.unknown(Type.DYNAMIC));
      return checkWithoutInstances(address);
    }
    InstanceCount count = mode.countOf(instances, module.count());
    InstanceScope scope = module.scope(items.get(0));
    ConfiguredInstance instance =
        new ConfiguredInstance(
            scope.addressOf(block).withKey(InstanceKey.NONE),
            block,
            scope,
            count.known() ? Expansion.known(count.count()) : Expansion.UNKNOWN);
    ResourceObject object =
        walk.objects()
            .of(
                ObjectAddress.current(instance.address()),
                configuration.provider(address.module(), block.provider()).address());
    return walk.reevaluation()
        .settled(() -> mode.valueOf(object, scope))
        .thenApply(
            value ->
                block.address().mode() == Resource.Mode.EPHEMERAL
                    ? value.mark(Mark.EPHEMERAL)
                    : value)
        .thenCompose(
            self -> {
              module.publish(block.address(), instances, item -> self);
              if (!isChecked.test(new ConfigNode.OfResource(address))) {
                return Futures.done();
              }
              return walk.scheduler()
                  .all(
                      List.of(
                          reporting(count, () -> checkProvider(object.provider(), count)),
                          reporting(count, () -> checkArguments(object, instance)),
                          reporting(count, () -> checkLifecycle(object, instance, self))));
            });
  }

  private CompletableFuture<Done> checkWithoutInstances(ConfigResource address) {
    if (mode.isThorough()) {
      new NoInstanceCheck(configuration, schemas, walk.scopes().root().scope(), diagnostics)
          .run(address);
    }
    return Futures.done();
  }

  /** What an empty block lacks may come from the environment of the run that plans. */
  private CompletableFuture<Done> checkProvider(ProviderAddress provider, InstanceCount count) {
    ProviderBlock written = configuration.providerBlock(provider);
    if (!mode.isThorough()
        || written == null
        || written.isEmpty()
        || validated.contains(provider)) {
      return Futures.done();
    }
    if (count.known()) {
      validated.add(provider);
    }
    return walk.connections().validate(provider);
  }

  private CompletableFuture<Done> checkArguments(
      ResourceObject object, ConfiguredInstance instance) {
    return walk.preparer()
        .argumentsOf(object, instance)
        .thenCompose(
            config ->
                walk.scheduler()
                    .inSlot(
                        instance.provider(),
                        () -> mode.check(object, instance, config, walk.objects())));
  }

  private CompletableFuture<Done> checkLifecycle(
      ResourceObject object, ConfiguredInstance instance, Value self) {
    return walk.preparer()
        .checkPreconditions(instance)
        .thenCompose(met -> walk.preparer().finish(instance, self))
        .thenCompose(
            met ->
                new PreventDestroy(walk.reevaluation()).valueOf(instance.block(), instance.scope()))
        .thenCompose(
            met ->
                walk.provisioners()
                    .validate(
                        instance.block().provisioners(),
                        object.address(),
                        instance.scope().withSelf(self)));
  }

  /** Never fails for an error in the configuration, so that those beyond it are found too. */
  private CompletableFuture<Done> reporting(
      InstanceCount count, Supplier<CompletableFuture<Done>> check) {
    return Futures.recovering(
        Futures.attempt(check),
        problem -> {
          count.report(problem.diagnostics(), diagnostics);
          return Done.DONE;
        });
  }
}
