package dev.tenon.sdk;

/**
 * Something that is done on request and leaves no state, such as a restart.
 *
 * @param <T> the record of its arguments
 */
@FunctionalInterface
public interface Action<T extends Record> {
  /** Does it. {@link Call#progress} tells the user how far it is. */
  void invoke(T config, Call call) throws Exception;

  /** Runs when it is planned and its arguments are known, to warn of it or to refuse it. */
  default void plan(T config, Call call) throws Exception {}
}
