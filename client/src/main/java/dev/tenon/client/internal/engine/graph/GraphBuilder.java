package dev.tenon.client.internal.engine.graph;

import dev.tenon.client.internal.address.ConfigNode;
import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.config.CheckBlock;
import dev.tenon.client.internal.config.Condition;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.ImportBlock;
import dev.tenon.client.internal.config.Lifecycle;
import dev.tenon.client.internal.config.LocalValue;
import dev.tenon.client.internal.config.ModuleCall;
import dev.tenon.client.internal.config.ModuleConfig;
import dev.tenon.client.internal.config.OutputBlock;
import dev.tenon.client.internal.config.ProviderBlock;
import dev.tenon.client.internal.config.ProvisionerBlock;
import dev.tenon.client.internal.config.Reference;
import dev.tenon.client.internal.config.ReplaceTrigger;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.config.VariableBlock;
import dev.tenon.client.internal.digraph.Digraph;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.client.internal.hcl.Projection;
import dev.tenon.client.internal.hcl.References;
import dev.tenon.client.internal.hcl.Traversal;
import dev.tenon.client.internal.hcl.decode.BlockDecoder;
import dev.tenon.client.internal.hcl.decode.Dormant;
import dev.tenon.client.internal.hcl.decode.Origin;
import dev.tenon.client.internal.provisioner.ConnectionArguments;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.proto.internal.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads every reference of a configuration into a {@link ReferenceGraph}, and checks it. */
public final class GraphBuilder {
  private final Configuration configuration;
  private final BlockSchemas schemas;
  private final Diagnostics diagnostics;
  private final ReferenceTargets targets;
  private final Digraph<ConfigNode> order = new Digraph<>();
  private final Map<ConfigNode, List<ReferenceUse>> uses = new HashMap<>();
  private final DormantFaults dormantFaults = new DormantFaults();
  private final Set<ProviderAddress> usedProviders;
  private final FunctionEdges functions;
  private final WholeModuleEdges wholeModules = new WholeModuleEdges();

  public GraphBuilder(Configuration configuration, BlockSchemas schemas, Diagnostics diagnostics) {
    this.configuration = configuration;
    this.schemas = schemas;
    this.usedProviders = configuration.providersOfResources();
    this.diagnostics = diagnostics;
    this.functions = new FunctionEdges(configuration, schemas, order);
    this.targets = new ReferenceTargets(configuration, schemas, diagnostics);
  }

  /**
   * Reports every bad reference and every cycle.
   *
   * @param stored the resources in state, each with the providers that its objects belong to
   */
  public ReferenceGraph build(Map<ConfigResource, Set<ProviderAddress>> stored) {
    configuration.modules().values().forEach(this::addModule);
    configuration.root().imports().forEach(this::addImport);
    stored.forEach((address, providers) -> providers.forEach(one -> addStored(address, one)));
    wholeModules.finish(order);
    functions.finish();
    for (Set<ConfigNode> tangle : order.tangles()) {
      diagnostics.add(CycleError.describe(order.cycleIn(tangle), uses));
    }
    return new ReferenceGraph(configuration, order, uses, dormantFaults);
  }

  private void addModule(ModuleConfig module) {
    ModulePath path = module.path();
    ReferenceSite place = ReferenceSite.in(module);
    order.require(new ConfigNode.ModuleEnd(path), new ConfigNode.ModuleStart(path));
    for (VariableBlock variable : module.variables().values()) {
      conditions(
          declare(new ConfigNode.Variable(path, variable.name())), variable.validations(), place);
    }
    for (LocalValue local : module.locals().values()) {
      refer(declare(new ConfigNode.Local(path, local.name())), local.expression(), place);
    }
    for (OutputBlock output : module.outputs().values()) {
      ConfigNode node = declare(new ConfigNode.Output(path, output.name()));
      refer(node, output.value(), place);
      conditions(node, output.preconditions(), place);
      dependOn(node, output.dependsOn(), place);
    }
    for (CheckBlock check : module.checks().values()) {
      conditions(
          declare(new ConfigNode.Check(path, check.name())),
          check.assertions(),
          place.inCheck(check.name()));
    }
    module.providers().forEach(block -> addProvider(block, place));
    module.resources().values().forEach(block -> addResource(block, place.inCheck(block.check())));
    module.calls().values().forEach(call -> addCall(call, place));
  }

  private ConfigNode declare(ConfigNode node) {
    order.require(node, new ConfigNode.ModuleStart(node.module()));
    order.require(new ConfigNode.ModuleEnd(node.module()), node);
    return node;
  }

  private void addProvider(ProviderBlock block, ReferenceSite place) {
    ProviderSource source = place.module().providerSource(block.localName());
    ProviderAddress address =
        new ProviderAddress(place.module().path(), source, block.alias(), InstanceKey.NONE);
    ConfigNode node = provider(address);
    refer(node, block.forEach(), place);
    Schema schema = schemas.of(source);
    if (schema != null) {
      ReferenceSite inside = place.repeatedFor(block.forEach());
      for (Origin origin : BlockDecoder.origins(block.body(), schema.block())) {
        if (origin.isArgument() && !usedProviders.contains(address)) {
          referDormant(node, origin, inside, Dormant.UNUSED_PROVIDER);
        } else {
          refer(node, origin, inside);
        }
      }
    }
  }

  private ConfigNode provider(ProviderAddress address) {
    ConfigNode node = new ConfigNode.Provider(address.withKey(InstanceKey.NONE));
    if (configuration.module(address.module()) != null) {
      order.require(node, new ConfigNode.ModuleStart(address.module()));
    }
    return node;
  }

  private void addResource(ResourceBlock block, ReferenceSite outside) {
    ModulePath path = outside.module().path();
    ConfigResource address = new ConfigResource(path, block.address());
    ConfigNode node = declare(new ConfigNode.OfResource(address));
    ReferenceSite inside = outside.repeated(block.repetition());
    order.require(node, provider(configuration.provider(path, block.provider()).address()));
    refer(node, block.repetition().expression(), outside);
    refer(node, block.provider().key(), inside);
    dependOn(node, block.dependsOn(), outside);
    Schema schema = schemas.of(address);
    if (schema != null) {
      BlockDecoder.origins(block.body(), schema.block())
          .forEach(origin -> refer(node, origin, inside));
    }
    Lifecycle lifecycle = block.lifecycle();
    refer(node, lifecycle.preventDestroy(), outside);
    conditions(node, lifecycle.preconditions(), inside);
    conditions(node, lifecycle.postconditions(), inside.withSelf());
    lifecycle.replaceTriggeredBy().forEach(trigger -> addTrigger(node, trigger, inside));
    addProvisioners(node, block, inside.withSelf());
  }

  /** A provisioner may name its own resource, which exists by the time that it runs. */
  private void addProvisioners(ConfigNode node, ResourceBlock block, ReferenceSite place) {
    Set<SourceRange> used = new HashSet<>();
    for (ProvisionerBlock provisioner : block.provisioners()) {
      for (Origin origin : provisioner.origins()) {
        if (used.add(origin.expression().range())) {
          link(node, origin.references(), place, true);
        }
      }
    }
    if (block.connection() != null) {
      for (Origin origin : BlockDecoder.origins(block.connection(), ConnectionArguments.SCHEMA)) {
        if (!used.contains(origin.expression().range())) {
          link(node, soundPart(node, origin, place, Dormant.UNUSED_CONNECTION), place, true);
        }
      }
    }
  }

  private void addTrigger(ConfigNode node, ReplaceTrigger trigger, ReferenceSite place) {
    Resource resource = trigger.resource();
    List<Traversal.Step> steps = new ArrayList<>();
    steps.add(new Traversal.Attribute(resource.name(), trigger.range()));
    Traversal name = new Traversal(resource.type(), steps, trigger.range());
    refer(node, new References(List.of(new References.Use(name, null)), List.of()), place);
    trigger.steps().forEach(step -> refer(node, step.key(), place));
    ResourceBlock source = place.module().resources().get(resource);
    Schema schema =
        source == null ? null : schemas.of(new ConfigResource(place.module().path(), resource));
    if (source != null && schema != null) {
      collecting(() -> TriggerCheck.run(trigger, source, schema));
    }
  }

  private void addCall(ModuleCall call, ReferenceSite outside) {
    ModulePath child = outside.module().path().child(call.name());
    ConfigNode start = new ConfigNode.ModuleStart(child);
    ReferenceSite inside = outside.repeated(call.repetition());
    order.require(start, new ConfigNode.ModuleStart(child.parent()));
    order.require(new ConfigNode.ModuleEnd(child.parent()), new ConfigNode.ModuleEnd(child));
    refer(start, call.repetition().expression(), outside);
    dependOn(start, call.dependsOn(), outside);
    call.providers().forEach(passed -> refer(start, passed.inParent().key(), inside));
    call.arguments()
        .forEach((name, argument) -> refer(new ConfigNode.Variable(child, name), argument, inside));
  }

  private void addImport(ImportBlock block) {
    ConfigNode node = new ConfigNode.OfResource(block.to());
    ReferenceSite outside = ReferenceSite.in(configuration.root());
    ReferenceSite inside = outside.repeatedFor(block.forEach());
    order.require(node, new ConfigNode.ModuleStart(ModulePath.ROOT));
    if (configuration.resource(block.to()) == null) {
      order.require(
          node,
          provider(configuration.provider(ModulePath.ROOT, block.providerOrImplied()).address()));
    }
    refer(node, block.forEach(), outside);
    refer(node, block.id(), inside);
    refer(node, block.identity(), inside);
    block.keys().forEach(key -> refer(node, key.orElse(null), inside));
  }

  private void addStored(ConfigResource address, ProviderAddress provider) {
    ConfigNode node = new ConfigNode.OfResource(address);
    if (configuration.resource(address) == null) {
      order.require(node, provider(provider));
      order.require(node, new ConfigNode.ModuleStart(ModulePath.ROOT));
    }
  }

  private void conditions(ConfigNode node, List<Condition> conditions, ReferenceSite place) {
    boolean ownValue = node instanceof ConfigNode.Variable;
    for (Condition condition : conditions) {
      link(node, References.of(condition.condition()), place, ownValue);
      link(node, References.of(condition.errorMessage()), place, ownValue);
    }
  }

  private void dependOn(ConfigNode node, List<Reference> references, ReferenceSite place) {
    for (Reference reference : references) {
      collecting(() -> link(node, reference, null, place, true, false));
    }
  }

  private void refer(ConfigNode node, @Nullable Expression expression, ReferenceSite place) {
    if (expression != null) {
      refer(node, References.of(expression), place);
    }
  }

  private void refer(ConfigNode node, Origin origin, ReferenceSite place) {
    if (origin.isDynamicContent()) {
      referDormant(node, origin, place, Dormant.DYNAMIC_CONTENT);
    } else {
      refer(node, origin.references(), place);
    }
  }

  /** For an argument that may never be evaluated, where a bad reference only warns. */
  private void referDormant(ConfigNode node, Origin origin, ReferenceSite place, Dormant why) {
    refer(node, soundPart(node, origin, place, why), place);
  }

  private References soundPart(ConfigNode node, Origin origin, ReferenceSite place, Dormant why) {
    References references = origin.references();
    List<References.Use> sound = new ArrayList<>();
    for (References.Use use : references.uses()) {
      try {
        targets.of(Reference.parse(use.traversal()), use.projection(), place);
        sound.add(use);
      } catch (DiagnosticException fault) {
        dormantFaults.add(place.module().path(), origin.expression(), fault.diagnostics());
        fault.diagnostics().forEach(error -> diagnostics.add(why.excuse(error)));
        orderAfterResource(node, use.traversal(), place.module());
      }
    }
    return new References(sound, references.calls());
  }

  /** A wrong key or attribute still makes a dependency on its resource, which state records. */
  private void orderAfterResource(ConfigNode node, Traversal traversal, ModuleConfig module) {
    if (Reference.tryParse(traversal) instanceof Reference.ToResource named
        && module.resources().containsKey(named.resource())) {
      ConfigNode target = ReferenceTargets.nodeOf(named, null, module.path(), configuration);
      if (!target.equals(node)) {
        order.require(node, target);
      }
    }
  }

  private void refer(ConfigNode node, References references, ReferenceSite place) {
    link(node, references, place, false);
  }

  private void link(
      ConfigNode node, References references, ReferenceSite place, boolean mayNameItself) {
    for (References.Use use : references.uses()) {
      collecting(
          () ->
              link(
                  node,
                  Reference.parse(use.traversal()),
                  use.projection(),
                  place,
                  false,
                  mayNameItself));
    }
    references.calls().forEach(call -> collecting(() -> functions.add(node, call, place.module())));
  }

  private void link(
      ConfigNode node,
      Reference reference,
      @Nullable Projection projection,
      ReferenceSite place,
      boolean explicit,
      boolean mayNameItself) {
    ConfigNode target = targets.of(reference, projection, place);
    if (target == null || (mayNameItself && target.equals(node))) {
      return;
    }
    if (target.equals(node) && node instanceof ConfigNode.OfResource) {
      throw Diagnostic.error(
              "Self-referential block", "The configuration of " + node + " cannot refer to itself.")
          .at(reference.range())
          .exception();
    }
    order.require(node, target);
    if (projection != null
        && target instanceof ConfigNode.Output
        && reference.traversal().steps().size() == reference.steps()) {
      wholeModules.add(node, target.module());
    }
    uses.computeIfAbsent(node, user -> new ArrayList<>())
        .add(new ReferenceUse(place.module().path(), reference, projection, target, explicit));
  }

  private void collecting(Runnable check) {
    try {
      check.run();
    } catch (DiagnosticException problem) {
      diagnostics.addAll(problem.diagnostics());
    }
  }
}
