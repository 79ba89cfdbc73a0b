package dev.tenon.client.internal.engine.validating;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.config.ProviderBlock;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.eval.Each;
import dev.tenon.client.internal.engine.eval.Evaluation;
import dev.tenon.client.internal.engine.eval.InstanceScope;
import dev.tenon.client.internal.engine.eval.Instances;
import dev.tenon.client.internal.engine.eval.ModuleScope;
import dev.tenon.client.internal.engine.eval.Multiplicity;
import dev.tenon.client.internal.engine.eval.Phase;
import dev.tenon.client.internal.engine.graph.Node;
import dev.tenon.client.internal.engine.instance.Arguments;
import dev.tenon.client.internal.engine.instance.Pass;
import dev.tenon.client.internal.engine.instance.Provisioning;
import dev.tenon.client.internal.engine.providers.Calls;
import dev.tenon.client.internal.engine.providers.ProviderConfigs;
import dev.tenon.client.internal.engine.providers.Subject;
import dev.tenon.client.internal.engine.schedule.Done;
import dev.tenon.client.internal.engine.schedule.Futures;
import dev.tenon.client.internal.hcl.decode.BlockDecoder;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.lifecycle.SchemaValues;
import dev.tenon.proto.internal.provider.Expansion;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Mark;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Evaluates each block once, for no instance in particular. When tracing it asks no provider, and
 * follows the marks of {@code no_store}.
 */
public final class Validation {
  private final Pass pass;
  private final Evaluation evaluation;
  private final boolean tracing;
  private final Set<ProviderAddress> validated = new HashSet<>();

  public Validation(Pass pass) {
    this.pass = pass;
    this.evaluation = pass.evaluation();
    this.tracing = evaluation.phase() == Phase.TRACE;
  }

  public void run() {
    pass.run(
        pass.graph().order(),
        node -> {
          if (node instanceof Node.OfResource resource) {
            return resource(resource.address());
          }
          evaluation.visit(node);
          return Futures.done();
        });
  }

  private CompletableFuture<Done> resource(ConfigResource address) {
    ResourceBlock block = pass.configuration().resource(address);
    Schema schema = block == null ? null : pass.environment().schemas().of(address);
    if (block == null || schema == null) {
      return Futures.done();
    }
    List<CompletableFuture<Done>> calls = new ArrayList<>();
    for (ModuleScope module : evaluation.scopes(address.module())) {
      Instances instances = evaluation.instances(block.repetition(), module, address);
      Multiplicity multiplicity =
          tracing ? module.multiplicity() : module.multiplicity().times(instances);
      Value unknown = Value.unknown(schema.block().type());
      Value value =
          block.address().mode() == Resource.Mode.EPHEMERAL
              ? unknown.mark(Mark.EPHEMERAL)
              : unknown;
      for (Each each : evaluation.toEvaluate(instances)) {
        value = new Visit(block, module.scope(each), multiplicity).run(value, calls);
      }
      Value published = value;
      module.publish(block.address(), instances, each -> published);
    }
    if (calls.isEmpty() && !tracing) {
      DormantCheck.run(pass, address, block);
    }
    return pass.scheduler().all(calls);
  }

  private final class Visit {
    private final ResourceBlock block;
    private final InstanceScope scope;
    private final Multiplicity multiplicity;
    private final ProviderAddress provider;
    private final Subject subject;

    Visit(ResourceBlock block, InstanceScope scope, Multiplicity multiplicity) {
      this.block = block;
      this.scope = scope;
      this.multiplicity = multiplicity;
      provider =
          pass.configuration().provider(scope.module().config().path(), block.provider()).address();
      subject =
          pass.subject(
              ObjectAddress.current(scope.addressOf(block).withKey(InstanceKey.NONE)), provider);
    }

    /** Returns what references to the block give. */
    Value run(Value unknown, List<CompletableFuture<Done>> calls) {
      Block schema = subject.schema().block();
      Value config = BlockDecoder.decode(block.body(), schema, scope, new Diagnostics());
      Value self =
          tracing
              ? subject
                  .unstored()
                  .referable(SchemaValues.deferredRead(schema, config), subject.absent())
                  .mark(unknown.marks())
              : unknown;
      calls.add(reporting(this::validateProvider));
      calls.add(reporting(this::validateArguments));
      calls.add(
          reporting(
              () -> {
                pass.checkPreconditions(block, scope);
                pass.checkPostconditions(block, scope, self);
                block
                    .provisioners()
                    .forEach(
                        new Provisioning(pass, subject.address(), scope.withSelf(self))::arguments);
                return Futures.done();
              }));
      return self;
    }

    private CompletableFuture<Done> validateArguments() {
      Value config = Arguments.of(subject, scope, pass.wiring());
      if (tracing) {
        new UnknownBlockTrace(subject, block, scope).check(config);
      }
      Expansion expansion =
          multiplicity.known() ? Expansion.known(multiplicity.count()) : Expansion.UNKNOWN;
      return tracing
          ? Futures.done()
          : pass.scheduler()
              .inSlot(
                  () -> new Calls(subject, service(), pass.wiring()).validate(config, expansion));
    }

    /** What an empty block lacks may come from the environment of the run that plans. */
    private CompletableFuture<Done> validateProvider() {
      ProviderBlock written = pass.configuration().providerBlock(provider);
      if (tracing || written == null || written.isEmpty() || validated.contains(provider)) {
        return Futures.done();
      }
      if (multiplicity.known()) {
        validated.add(provider);
      }
      ProviderConfigs.Written config = pass.providerConfigs().find(provider);
      return pass.wiring()
          .loop()
          .adopt(service().validateProvider(Marks.strip(config.evaluate(pass.diagnostics()))))
          .thenApply(
              found -> {
                pass.wiring().report(config.place(found));
                return Done.DONE;
              });
    }

    private ProviderService service() {
      return pass.environment().host().unconfigured(provider.source());
    }

    /** Never fails for an error in the configuration, so that those beyond it are found too. */
    private CompletableFuture<Done> reporting(Supplier<CompletableFuture<Done>> check) {
      return Futures.attempt(check)
          .exceptionally(
              failure -> {
                if (!(Futures.unwrap(failure) instanceof DiagnosticException problem)) {
                  throw Futures.unwrap(failure);
                }
                multiplicity.report(problem.diagnostics(), pass.diagnostics());
                return Done.DONE;
              });
    }
  }
}
