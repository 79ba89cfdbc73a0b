package dev.tenon.client;

import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.lifecycle.ApplyResult;
import dev.tenon.client.internal.lifecycle.ObjectLifecycle;
import dev.tenon.client.internal.lifecycle.ObjectType;
import dev.tenon.client.internal.lifecycle.Proposal;
import dev.tenon.client.internal.lifecycle.UpdateHints;
import dev.tenon.client.internal.machine.Futures;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.Reason;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.render.ChangeText;
import dev.tenon.client.internal.render.Style;
import dev.tenon.proto.internal.lifecycle.SchemaValues;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.Expansion;
import dev.tenon.proto.internal.provider.IdentitySchema;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Mark;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The objects of one type of a {@link Plugin}: their lifecycle, in the terms of the public API. */
record PluginObjects(PluginLink link, ObjectType type) {
  /** Waits for one stage of the lifecycle. */
  <T> T run(Function<ObjectLifecycle, CompletableFuture<T>> stage) {
    ObjectLifecycle lifecycle = new ObjectLifecycle(type, new PluginDriver(link, type.name()));
    return PluginLink.explained(() -> Futures.join(stage.apply(lifecycle)));
  }

  /** The arguments as they are now, if the schema accepts them. */
  Value config(ValueReference arguments) {
    return JavaArguments.toConfig(type.name(), type.block(), arguments);
  }

  /** Returns the configuration, if the provider accepts it. */
  Value validated(Value config) {
    // A write-only argument is meant for a secret, whether or not it is called sensitive.
    link.concealed(
        Marks.at(config, SchemaValues.writeOnlyPaths(type.block(), config), Mark.SENSITIVE));
    run(lifecycle -> lifecycle.validate(config, Expansion.known(1)));
    return config;
  }

  Proposal planCreate(Value config, Bytes privateData) {
    return run(lifecycle -> lifecycle.planCreate(config, privateData));
  }

  Proposal planUpdate(Instance prior, Value config) {
    return run(lifecycle -> lifecycle.planUpdate(prior.object(), config, UpdateHints.NONE));
  }

  /**
   * Applies a plan, and throws if that fails.
   *
   * @param outcome hears what exists afterwards, if the provider says, before anything is thrown
   */
  void apply(@Nullable Instance prior, Proposal proposal, Consumer<Optional<Instance>> outcome) {
    ApplyResult result = run(lifecycle -> lifecycle.apply(proposal));
    if (result.object() != null) {
      outcome.accept(
          instance(result.object(), prior == null ? result.failed() : prior.isTainted()));
    }
    link.report(result.diagnostics());
  }

  Optional<Instance> instance(RemoteObject object, boolean tainted) {
    if (object.value().isNull()) {
      return Optional.empty();
    }
    Value value =
        SchemaValues.markSensitive(
            type.block(), SchemaValues.nullWriteOnly(type.block(), object.value()));
    IdentitySchema identity = type.providerSchema().identity(type.name());
    return Optional.of(
        new Instance(
            type.name(),
            type.schema(),
            identity == null ? 0 : identity.version(),
            object.withValue(link.concealed(value)),
            tainted));
  }

  String render(Action action, @Nullable Instance prior, Value planned, List<Path> forcing) {
    ResourceInstance address =
        new ResourceInstance(
            ModuleInstance.ROOT,
            new Resource(Resource.Mode.MANAGED, type.name(), "this"),
            InstanceKey.NONE);
    ResourceChange change =
        ResourceChange.of(
            ObjectAddress.current(address),
            ProviderAddress.of(link.source()),
            type.schema(),
            action,
            prior == null ? type.absent() : prior.object().value(),
            planned);
    boolean tainted = action.isReplace() && prior != null && prior.isTainted();
    return ChangeText.of(
        change
            .withPaths(forcing, List.of())
            .because(tainted ? Reason.REPLACE_BECAUSE_TAINTED : Reason.NONE),
        Style.PLAIN);
  }
}
