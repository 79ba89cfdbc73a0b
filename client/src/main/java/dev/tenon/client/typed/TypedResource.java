package dev.tenon.client.typed;

import dev.tenon.client.Deletion;
import dev.tenon.client.Instance;
import dev.tenon.client.ResourceType;
import java.util.Optional;

/**
 * A {@link ResourceType} with its record and builder. Nothing changes until a plan is applied.
 *
 * @param <T> the record of its objects
 */
public final class TypedResource<T> {
  private final ResourceType type;
  private final Binding<T> binding;

  TypedResource(ResourceType type, Binding<T> binding) {
    this.type = type;
    this.binding = binding;
  }

  /** Plans a new object. */
  public TypedChange<T> planCreate(TypedArguments<T> arguments) {
    return new TypedChange<>(type.planCreate(arguments.toMap()), binding);
  }

  /** Plans to make an object match its arguments: all of them, not only those that change. */
  public TypedChange<T> planUpdate(TypedInstance<T> prior, TypedArguments<T> arguments) {
    return new TypedChange<>(type.planUpdate(prior.untyped(), arguments.toMap()), binding);
  }

  /** Plans to delete an object. */
  public Deletion planDestroy(TypedInstance<T> prior) {
    return type.planDestroy(prior.untyped());
  }

  /** The object as the service has it now; empty if it is gone. */
  public Optional<TypedInstance<T>> read(TypedInstance<T> prior) {
    return type.read(prior.untyped()).map(this::typed);
  }

  /** Finds an object that exists already; empty if the provider has none with this id. */
  public Optional<TypedInstance<T>> importById(String id) {
    return type.importById(id).map(this::typed);
  }

  /** Takes back what {@link TypedInstance#toJson} wrote, in the provider's current schema. */
  public TypedInstance<T> fromJson(String json) {
    return typed(type.fromJson(json));
  }

  private TypedInstance<T> typed(Instance instance) {
    return new TypedInstance<>(instance, binding);
  }

  @Override
  public String toString() {
    return type.toString();
  }
}
