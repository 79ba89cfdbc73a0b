package dev.tenon.client;

import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Mark;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One resource type of a configured {@link Plugin}. Nothing changes until a plan is applied. */
public final class ResourceType {
  private final PluginObjects objects;
  private final String name;

  ResourceType(PluginObjects objects) {
    this.objects = objects;
    this.name = objects.type().name();
  }

  /**
   * Plans a new object.
   *
   * @param arguments those of a {@code resource} block
   * @return the change, not yet applied
   */
  public Change planCreate(Map<String, ?> arguments) {
    return plan(null, arguments);
  }

  /**
   * Plans a new object.
   *
   * @param arguments a record whose component {@code diskGb} is the argument {@code disk_gb}
   * @return the change, not yet applied
   */
  public Change planCreate(Record arguments) {
    return plan(null, arguments);
  }

  /**
   * Plans to make an object match its arguments: by doing nothing, updating it or replacing it.
   *
   * @param prior the object, best just {@linkplain #read read}
   * @param arguments all of them, not only those that change
   * @return the change, not yet applied
   */
  public Change planUpdate(Instance prior, Map<String, ?> arguments) {
    own(prior);
    return plan(prior, arguments);
  }

  /**
   * Like {@link #planUpdate(Instance, Map)}.
   *
   * @param prior the object, best just {@linkplain #read read}
   * @param arguments a record of all of them
   * @return the change, not yet applied
   */
  public Change planUpdate(Instance prior, Record arguments) {
    own(prior);
    return plan(prior, arguments);
  }

  private Change plan(@Nullable Instance prior, Object arguments) {
    return new Change(objects, ShownChange.plan(objects, prior, JavaArguments.copy(arguments)));
  }

  /**
   * Plans to delete an object.
   *
   * @param prior the object
   * @return the deletion, not yet applied
   */
  public Deletion planDestroy(Instance prior) {
    RemoteObject old = own(prior);
    return new Deletion(objects, prior, objects.run(lifecycle -> lifecycle.planDelete(old)));
  }

  /**
   * Asks the service what an object is like now.
   *
   * @param prior the object as it was last seen
   * @return empty if it is gone
   */
  public Optional<Instance> read(Instance prior) {
    RemoteObject old = own(prior);
    return objects.instance(objects.run(lifecycle -> lifecycle.refresh(old)), prior.isTainted());
  }

  /**
   * Finds an object that exists already.
   *
   * @param id in the form that the provider documents for importing
   * @return empty if the provider accepts the id, but has no such object
   */
  public Optional<Instance> importById(String id) {
    return objects.instance(objects.run(lifecycle -> lifecycle.importObject(id, null)), false);
  }

  /**
   * Takes back an object that was saved, perhaps under an earlier version of the provider.
   *
   * @param json from {@link Instance#toJson}
   * @return the object as it was then, in today's schema; the service is not asked
   */
  public Instance fromJson(String json) {
    SavedInstance saved = SavedInstance.parse(json, name, objects.type().schema().version());
    RemoteObject object =
        objects.run(
            lifecycle -> lifecycle.upgrade(saved.state(), saved.identity(), saved.privateData()));
    return objects
        .instance(
            object.withValue(Marks.at(object.value(), saved.sensitive(), Mark.SENSITIVE)),
            saved.tainted())
        .orElseThrow();
  }

  private RemoteObject own(Instance instance) {
    if (!instance.type().equals(name)) {
      throw new IllegalArgumentException(
          "Expected a " + name + ", but this is a " + instance.type());
    }

    return instance.object();
  }

  @Override
  public String toString() {
    return name;
  }
}
