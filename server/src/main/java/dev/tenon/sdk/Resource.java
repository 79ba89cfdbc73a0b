package dev.tenon.sdk;

import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.Optional;

/**
 * What a provider does to the objects of one type. Methods are called from several threads at once.
 * An exception becomes an error for that object alone.
 *
 * @param <T> the record that is the type's schema
 */
public interface Resource<T extends Record> {
  /** Makes the object and returns it. All that the user set is known in {@code planned}. */
  T create(T planned, Call call) throws Exception;

  /** The object as the service has it now; empty if it is gone. */
  Optional<T> read(T prior, Call call) throws Exception;

  /**
   * Changes the object and returns it. {@link Call#changes} says what differs. If this is not
   * overridden, every change replaces the object.
   */
  default T update(T prior, T planned, Call call) throws Exception {
    throw new ProviderException("Update not supported", "This resource cannot change in place.");
  }

  /** Removes the object. One that is already gone should be no error. */
  void delete(T prior, Call call) throws Exception;

  /** Finds an existing object by the id that the user gave; empty if there is none. */
  default Optional<T> importById(String id, Call call) throws Exception {
    throw new ProviderException("Import not supported", "This resource cannot be imported by id.");
  }

  /**
   * Finds an existing object by its {@link Identity}. By default, an identity that is one string is
   * handed to {@link #importById}.
   *
   * @param identity an object with the identity's attributes, under the names that users write
   */
  default Optional<T> importByIdentity(Value identity, Call call) throws Exception {
    Value first = identity.get(identity.entries().firstKey());
    if (identity.entries().size() == 1 && first.isPresent() && first.type().equals(Type.STRING)) {
      return importById(first.asString(), call);
    }
    throw new ProviderException(
        "Import not supported", "This resource cannot be imported by identity.");
  }

  /**
   * Adjusts the plan of an object that is to be created or kept. It must change nothing outside. It
   * may run again just before the apply, and must then stand by every value that it made known. It
   * also runs in the first refresh of an imported object, to show which values it sets.
   */
  default void plan(Proposal<T> proposal, Call call) throws Exception {}

  /** Runs when a destroy is planned, to warn of it or, by throwing, to refuse it. */
  default void planDelete(T prior, Call call) throws Exception {}
}
