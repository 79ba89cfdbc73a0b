package dev.tenon.client.internal.engine.instance;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.eval.Evaluation;
import dev.tenon.client.internal.engine.eval.InstanceScope;
import dev.tenon.client.internal.engine.eval.Instances;
import dev.tenon.client.internal.engine.eval.ModuleScope;
import dev.tenon.client.internal.engine.graph.Node;
import dev.tenon.client.internal.engine.providers.Subject;
import dev.tenon.client.internal.engine.schedule.Done;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.provider.Expansion;
import dev.tenon.value.Mark;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The instances of one resource block in every instance of its module, and their values. */
public final class BlockInstances {
  private static final Value UNKNOWN = Value.unknown(Type.DYNAMIC);

  private final ResourceBlock block;
  private final Map<ModuleScope, Instances> byModule = new LinkedHashMap<>();
  private final Map<ResourceInstance, InstanceScope> scopes = new LinkedHashMap<>();
  private final Map<ResourceInstance, Value> values = new HashMap<>();

  /** Evaluates {@code count}, {@code for_each} or {@code enabled}, and throws all their errors. */
  public BlockInstances(Pass pass, ConfigResource address, ResourceBlock block) {
    this.block = block;
    Evaluation evaluation = pass.evaluation();
    evaluation.conditions().reach(new Node.OfResource(address));
    List<Diagnostic> errors = new ArrayList<>();
    for (ModuleScope module : evaluation.scopes(address.module())) {
      try {
        Instances instances =
            evaluation.instances(
                block.repetition(), module, module.address().prefix() + block.address());
        byModule.put(module, instances);
        instances.all().stream()
            .map(module::scope)
            .forEach(scope -> scopes.put(scope.addressOf(block), scope));
      } catch (DiagnosticException problem) {
        errors.addAll(problem.diagnostics());
      }
    }
    pass.wiring().report(errors);
  }

  public Map<ResourceInstance, InstanceScope> scopes() {
    return scopes;
  }

  public Expansion expansion() {
    return Expansion.known(scopes.size());
  }

  public Done set(ResourceInstance instance, Value value) {
    values.put(instance, value);
    return Done.DONE;
  }

  /** Lets references see the values. One that was not set is unknown. */
  public Done publish() {
    byModule.forEach(
        (module, instances) ->
            module.publish(
                block.address(),
                instances,
                each ->
                    values.getOrDefault(
                        new ResourceInstance(module.address(), block.address(), each.key()),
                        UNKNOWN)));
    return Done.DONE;
  }

  /** What state says of an instance, without asking its provider. Unknown if it has no object. */
  public static Value asStored(
      Pass pass, ResourceInstance instance, @Nullable StoredObject stored) {
    if (stored == null) {
      Value unknown = Value.unknown(Type.DYNAMIC);
      return instance.resource().mode() == Resource.Mode.EPHEMERAL
          ? unknown.mark(Mark.EPHEMERAL)
          : unknown;
    }
    Subject subject =
        pass.subject(
            ObjectAddress.current(instance),
            pass.providerConfigs().addressOf(instance, stored.provider()));
    return subject.markedPrior(stored.decode(subject.schema().block(), instance), List.of());
  }
}
