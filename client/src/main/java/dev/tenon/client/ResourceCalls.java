package dev.tenon.client;

import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.Reason;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.render.ChangeText;
import dev.tenon.client.internal.render.Style;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.lifecycle.LegacyValues;
import dev.tenon.proto.internal.lifecycle.PlanValidity;
import dev.tenon.proto.internal.lifecycle.ProposedState;
import dev.tenon.proto.internal.lifecycle.ResultConsistency;
import dev.tenon.proto.internal.lifecycle.SchemaValues;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.IdentitySchema;
import dev.tenon.proto.internal.provider.ProviderCapability;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The calls for one resource type, each with the checks that a core owes a provider's reply. */
record ResourceCalls(PluginLink link, String type, Schema schema) {
  Value nothing() {
    return Value.nullOf(schema.block().type());
  }

  Results.Planned plan(RemoteObject prior, Value config) {
    Block block = schema.block();
    Value old = Marks.strip(prior.value());
    Value proposed =
        SchemaValues.nullWriteOnly(block, ProposedState.of(block, old, Marks.strip(config)));
    Results.Planned reply =
        link.result(
            provider ->
                provider.plan(new Requests.Plan(type, prior, proposed, config, Context.TENON)));
    Value planned = reply.object().value();
    if (!reply.legacy() || planned.isNull()) {
      link.report(
          broken(
              "Provider produced an invalid plan",
              PlanValidity.check(block, old, config, planned)));
    }
    if (reply.legacy()) {
      link.report(
          LegacyValues.droppedZeros(block, config, planned).stream().map(this::ignored).toList());
    }
    return new Results.Planned(
        marked(reply.object(), config), reply.requiresReplace(), reply.legacy());
  }

  private Diagnostic ignored(Path path) {
    return Diagnostic.warning(
        "Value ignored", "The provider ignored the empty value of " + path + " in " + type + ".");
  }

  RemoteObject planDeletion(RemoteObject prior) {
    if (!link.schema().has(ProviderCapability.PLAN_DESTROY)) {
      return prior.withValue(nothing());
    }
    return link.result(
            provider ->
                provider.plan(new Requests.Plan(type, prior, nothing(), nothing(), Context.TENON)))
        .object()
        .withValue(nothing());
  }

  /**
   * Applies a plan, and throws if that fails.
   *
   * @param outcome hears what exists afterwards, if the provider says, before anything is thrown
   */
  void apply(
      @Nullable Instance prior,
      RemoteObject planned,
      Value config,
      Consumer<Optional<Instance>> outcome) {
    Value before = prior == null ? nothing() : prior.value();
    Reply<Results.Applied> reply =
        link.await(
            provider ->
                provider.apply(new Requests.Apply(type, before, planned, config, Context.TENON)));
    List<Diagnostic> diagnostics = new ArrayList<>(reply.diagnostics());
    Results.Applied applied = reply.result();
    if (applied != null) {
      if (!reply.hasErrors()) {
        diagnostics.addAll(inconsistencies(planned.value(), applied));
      }
      boolean failed = diagnostics.stream().anyMatch(Diagnostic::isError);
      if (!applied.object().value().isNull()) {
        boolean tainted = prior == null ? failed : prior.isTainted();
        outcome.accept(Optional.of(instance(marked(applied.object(), planned.value()), tainted)));
      } else if (!failed) {
        outcome.accept(Optional.empty());
      }
    }
    link.report(diagnostics);
  }

  private List<Diagnostic> inconsistencies(Value planned, Results.Applied applied) {
    Value actual = marked(applied.object(), planned).value();
    List<dev.tenon.proto.internal.lifecycle.Problem> problems = new ArrayList<>();
    for (Path path : ResultConsistency.unknownPaths(actual)) {
      problems.add(new dev.tenon.proto.internal.lifecycle.Problem(path, "it is still unknown"));
    }
    if (!applied.legacy() || planned.isNull() != actual.isNull()) {
      problems.addAll(ResultConsistency.check(schema.block(), planned, actual));
    }
    return broken("Provider produced an inconsistent result", problems);
  }

  private List<Diagnostic> broken(
      String summary, List<dev.tenon.proto.internal.lifecycle.Problem> problems) {
    return problems.stream()
        .map(
            problem ->
                Diagnostic.error(
                    summary, type + ": " + problem + ". This is a bug in the provider."))
        .toList();
  }

  Optional<Instance> read(RemoteObject prior, boolean tainted) {
    RemoteObject now =
        link.result(provider -> provider.read(new Requests.Read(type, prior, Context.TENON)));
    return now.value().isNull()
        ? Optional.empty()
        : Optional.of(instance(marked(now, prior.value()), tainted));
  }

  Instance instance(RemoteObject object, boolean tainted) {
    Value value = SchemaValues.markSensitive(schema.block(), Parts.unknownAsNull(object.value()));
    IdentitySchema identity = link.schema().identity(type);
    return new Instance(
        type,
        schema,
        identity == null ? 0 : identity.version(),
        object.withValue(link.concealed(value)),
        tainted);
  }

  /** A reply has lost its marks, which come back from the value that it was made from. */
  private RemoteObject marked(RemoteObject reply, Value origin) {
    Block block = schema.block();
    Value value = Marks.restore(LegacyValues.normalize(block, reply.value()), Marks.paths(origin));
    return reply.withValue(
        SchemaValues.markSensitive(block, SchemaValues.nullWriteOnly(block, value)));
  }

  String render(Action action, @Nullable Instance prior, Value planned, List<Path> forcing) {
    ResourceInstance address =
        new ResourceInstance(
            ModuleInstance.ROOT,
            new Resource(Resource.Mode.MANAGED, type, "this"),
            InstanceKey.NONE);
    ResourceChange change =
        ResourceChange.of(
            ObjectAddress.current(address),
            ProviderAddress.of(link.source()),
            schema,
            action,
            prior == null ? nothing() : prior.value(),
            planned);
    boolean tainted = action.isReplace() && prior != null && prior.isTainted();
    return ChangeText.of(
        change
            .withPaths(forcing, List.of())
            .because(tainted ? Reason.REPLACE_BECAUSE_TAINTED : Reason.NONE),
        Style.PLAIN);
  }
}
