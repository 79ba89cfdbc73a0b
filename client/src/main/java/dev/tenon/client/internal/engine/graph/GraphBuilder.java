package dev.tenon.client.internal.engine.graph;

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
import dev.tenon.client.internal.engine.schedule.Digraph;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.client.internal.hcl.References;
import dev.tenon.client.internal.hcl.Traversal;
import dev.tenon.client.internal.hcl.decode.BlockDecoder;
import dev.tenon.client.internal.provisioner.LocalExec;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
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
  private final Digraph<Node> order = new Digraph<>();
  private final Map<Node, List<Use>> uses = new HashMap<>();

  public GraphBuilder(Configuration configuration, BlockSchemas schemas, Diagnostics diagnostics) {
    this.configuration = configuration;
    this.schemas = schemas;
    this.diagnostics = diagnostics;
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
    for (Set<Node> tangle : order.tangles()) {
      diagnostics.add(Cycles.describe(order.cycleIn(tangle), uses));
    }
    return new ReferenceGraph(configuration, order, uses);
  }

  private void addModule(ModuleConfig module) {
    ModulePath path = module.path();
    Place place = Place.in(module);
    order.require(new Node.ModuleEnd(path), new Node.ModuleStart(path));
    for (VariableBlock variable : module.variables().values()) {
      conditions(declare(new Node.Variable(path, variable.name())), variable.validations(), place);
    }
    for (LocalValue local : module.locals().values()) {
      refer(declare(new Node.Local(path, local.name())), local.expression(), place);
    }
    for (OutputBlock output : module.outputs().values()) {
      Node node = declare(new Node.Output(path, output.name()));
      refer(node, output.value(), place);
      conditions(node, output.preconditions(), place);
      dependOn(node, output.dependsOn(), place);
    }
    for (CheckBlock check : module.checks().values()) {
      conditions(
          declare(new Node.Check(path, check.name())),
          check.assertions(),
          place.inCheck(check.name()));
    }
    module.providers().forEach(block -> addProvider(block, place));
    module.resources().values().forEach(block -> addResource(block, place.inCheck(block.check())));
    module.calls().values().forEach(call -> addCall(call, place));
  }

  private Node declare(Node node) {
    order.require(node, new Node.ModuleStart(node.module()));
    order.require(new Node.ModuleEnd(node.module()), node);
    return node;
  }

  private void addProvider(ProviderBlock block, Place place) {
    ProviderSource source = place.module().providerSource(block.localName());
    Node node =
        provider(
            new ProviderAddress(place.module().path(), source, block.alias(), InstanceKey.NONE));
    refer(node, block.forEach(), place);
    Schema schema = schemas.of(source);
    if (schema != null) {
      refer(
          node,
          BlockDecoder.references(block.body(), schema.block()),
          place.repeatedFor(block.forEach()));
    }
  }

  private Node provider(ProviderAddress address) {
    Node node = new Node.Provider(address.withKey(InstanceKey.NONE));
    if (configuration.module(address.module()) != null) {
      order.require(node, new Node.ModuleStart(address.module()));
    }
    return node;
  }

  private void addResource(ResourceBlock block, Place outside) {
    ModulePath path = outside.module().path();
    ConfigResource address = new ConfigResource(path, block.address());
    Node node = declare(new Node.OfResource(address));
    Place inside = outside.repeated(block.repetition());
    order.require(node, provider(configuration.provider(path, block.provider()).address()));
    refer(node, block.repetition().expression(), outside);
    refer(node, block.provider().key(), inside);
    dependOn(node, block.dependsOn(), outside);
    Schema schema = schemas.of(address);
    if (schema != null) {
      refer(node, BlockDecoder.references(block.body(), schema.block()), inside);
    }
    Lifecycle lifecycle = block.lifecycle();
    conditions(node, lifecycle.preconditions(), inside);
    conditions(node, lifecycle.postconditions(), inside.withSelf());
    lifecycle.replaceTriggeredBy().forEach(trigger -> addTrigger(node, trigger, inside));
    for (ProvisionerBlock provisioner : block.provisioners()) {
      // A provisioner may name its own resource, which exists by the time that it runs.
      link(
          node,
          BlockDecoder.references(provisioner.body(), LocalExec.SCHEMA),
          inside.withSelf(),
          true);
    }
  }

  private void addTrigger(Node node, ReplaceTrigger trigger, Place place) {
    Resource resource = trigger.resource();
    List<Traversal.Step> steps = new ArrayList<>();
    steps.add(new Traversal.Attribute(resource.name(), trigger.range()));
    Traversal name = new Traversal(resource.type(), steps, trigger.range());
    refer(node, new References(List.of(name), List.of()), place);
    trigger.steps().forEach(step -> refer(node, step.key(), place));
  }

  private void addCall(ModuleCall call, Place outside) {
    ModulePath child = outside.module().path().child(call.name());
    Node start = new Node.ModuleStart(child);
    Place inside = outside.repeated(call.repetition());
    order.require(start, new Node.ModuleStart(child.parent()));
    order.require(new Node.ModuleEnd(child.parent()), new Node.ModuleEnd(child));
    refer(start, call.repetition().expression(), outside);
    dependOn(start, call.dependsOn(), outside);
    call.providers().forEach(passed -> refer(start, passed.inParent().key(), inside));
    call.arguments()
        .forEach((name, argument) -> refer(new Node.Variable(child, name), argument, inside));
  }

  private void addImport(ImportBlock block) {
    Node node = new Node.OfResource(block.to());
    Place outside = Place.in(configuration.root());
    Place inside = outside.repeatedFor(block.forEach());
    order.require(node, new Node.ModuleStart(ModulePath.ROOT));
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
    Node node = new Node.OfResource(address);
    if (configuration.resource(address) == null) {
      order.require(node, provider(provider));
      order.require(node, new Node.ModuleStart(ModulePath.ROOT));
    }
  }

  private void conditions(Node node, List<Condition> conditions, Place place) {
    boolean ownValue = node instanceof Node.Variable;
    for (Condition condition : conditions) {
      link(node, References.of(condition.condition()), place, ownValue);
      link(node, References.of(condition.errorMessage()), place, ownValue);
    }
  }

  private void dependOn(Node node, List<Reference> references, Place place) {
    for (Reference reference : references) {
      collecting(() -> link(node, reference, place, true, false));
    }
  }

  private void refer(Node node, @Nullable Expression expression, Place place) {
    if (expression != null) {
      refer(node, References.of(expression), place);
    }
  }

  private void refer(Node node, References references, Place place) {
    link(node, references, place, false);
  }

  private void link(Node node, References references, Place place, boolean mayNameItself) {
    for (Traversal traversal : references.traversals()) {
      collecting(() -> link(node, Reference.parse(traversal), place, false, mayNameItself));
    }
  }

  private void link(
      Node node, Reference reference, Place place, boolean explicit, boolean mayNameItself) {
    Node target = targets.of(reference, place);
    if (target == null || (mayNameItself && target.equals(node))) {
      return;
    }
    if (target.equals(node) && node instanceof Node.OfResource) {
      throw Diagnostic.error(
              "Self-referential block", "The configuration of " + node + " cannot refer to itself.")
          .at(reference.range())
          .exception();
    }
    order.require(node, target);
    uses.computeIfAbsent(node, user -> new ArrayList<>())
        .add(new Use(place.module().path(), reference, target, explicit));
  }

  private void collecting(Runnable check) {
    try {
      check.run();
    } catch (DiagnosticException problem) {
      diagnostics.addAll(problem.diagnostics());
    }
  }
}
