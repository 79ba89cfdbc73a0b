package dev.tenon.client;

import dev.tenon.proto.internal.lifecycle.Sameness;
import dev.tenon.proto.internal.lifecycle.SchemaValues;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.RawState;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Mark;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** One resource type of a configured {@link Plugin}. Nothing changes until a plan is applied. */
public final class ResourceType {
  private final PluginLink link;
  private final String name;
  private final Schema schema;
  private final ResourceCalls calls;

  ResourceType(PluginLink link, String name, Schema schema) {
    this.link = link;
    this.name = name;
    this.schema = schema;
    calls = new ResourceCalls(link, name, schema);
  }

  /**
   * Plans a new object.
   *
   * @param arguments those of a {@code resource} block
   * @return the change, not yet applied
   */
  public Change planCreate(Map<String, ?> arguments) {
    Value config = link.validated(Kind.RESOURCE, name, arguments);
    Results.Planned planned = calls.plan(RemoteObject.of(calls.nothing()), config);
    return new Change(calls, Change.Action.CREATE, null, planned, config);
  }

  /**
   * Plans to make an object match its arguments: by doing nothing, updating it or replacing it.
   *
   * @param prior the object, best just {@linkplain #read read}
   * @param arguments all of them, not only those that change
   * @return the change, not yet applied
   */
  public Change planUpdate(Instance prior, Map<String, ?> arguments) {
    RemoteObject old = own(prior);
    Value config = link.validated(Kind.RESOURCE, name, arguments);
    if (prior.isTainted()) {
      Results.Planned fresh = calls.plan(RemoteObject.of(calls.nothing()), config);
      return new Change(calls, Change.Action.REPLACE, prior, withPaths(fresh, List.of()), config);
    }
    Results.Planned update = calls.plan(old, config);
    List<Path> forcing = forcing(update, old.value());
    if (forcing.isEmpty()) {
      boolean same = Sameness.same(Marks.strip(old.value()), Marks.strip(update.object().value()));
      return new Change(
          calls,
          same ? Change.Action.NONE : Change.Action.UPDATE,
          prior,
          withPaths(update, forcing),
          config);
    }
    Results.Planned fresh =
        calls.plan(new RemoteObject(calls.nothing(), update.object().privateData(), null), config);
    return new Change(calls, Change.Action.REPLACE, prior, withPaths(fresh, forcing), config);
  }

  /** The paths that ask for a replacement and count, since the value there changes or may. */
  private List<Path> forcing(Results.Planned update, Value prior) {
    Value before = Marks.strip(prior);
    Value after = Marks.strip(update.object().value());
    List<Path> writeOnly = SchemaValues.writeOnlyPaths(schema.block(), after);
    Value absent = Value.nullOf(Type.DYNAMIC);
    return update.requiresReplace().stream()
        .filter(
            path ->
                writeOnly.contains(path)
                    || !Sameness.same(
                        Objects.requireNonNullElse(Parts.at(before, path), absent),
                        Objects.requireNonNullElse(Parts.at(after, path), absent)))
        .toList();
  }

  private static Results.Planned withPaths(Results.Planned planned, List<Path> paths) {
    return new Results.Planned(planned.object(), paths, planned.legacy());
  }

  /**
   * Plans to delete an object.
   *
   * @param prior the object
   * @return the deletion, not yet applied
   */
  public Deletion planDestroy(Instance prior) {
    return new Deletion(calls, prior, calls.planDeletion(own(prior)));
  }

  /**
   * Asks the service what an object is like now.
   *
   * @param prior the object as it was last seen
   * @return empty if it is gone
   */
  public Optional<Instance> read(Instance prior) {
    return calls.read(own(prior), prior.isTainted());
  }

  /**
   * Finds an object that exists already.
   *
   * @param id in the form that the provider documents for importing
   * @return empty if the provider accepts the id, but has no such object
   */
  public Optional<Instance> importById(String id) {
    return link
        .result(
            provider -> provider.importResource(new Requests.Import(name, id, null, Context.TENON)))
        .stream()
        .filter(found -> found.type().equals(name))
        .findFirst()
        .flatMap(found -> calls.read(found.object(), false));
  }

  /**
   * Takes back an object that was saved, perhaps under an earlier version of the provider.
   *
   * @param json from {@link Instance#toJson}
   * @return the object as it was then, in today's schema; the service is not asked
   */
  public Instance fromJson(String json) {
    SavedInstance saved = SavedInstance.parse(json, name, schema.version());
    Value value =
        link.result(provider -> provider.upgradeState(new Requests.Upgrade(name, saved.state())));
    RawState stored = saved.identity();
    Value identity =
        stored == null || link.schema().identity(name) == null
            ? null
            : link.result(provider -> provider.upgradeIdentity(new Requests.Upgrade(name, stored)));
    if (value.isNull()) {
      throw SavedInstance.invalid("The provider upgraded it to null.");
    }
    return calls.instance(
        new RemoteObject(
            Marks.at(value, saved.sensitive(), Mark.SENSITIVE), saved.privateData(), identity),
        saved.tainted());
  }

  private RemoteObject own(Instance instance) {
    if (!instance.type().equals(name)) {
      throw new IllegalArgumentException(
          "Expected a " + name + ", but this is a " + instance.type());
    }
    link.concealed(instance.value());
    return instance.object();
  }

  @Override
  public String toString() {
    return name;
  }
}
