package dev.tenon.sdk;

/**
 * Something that lasts for one phase of a run and is never stored, such as a lease.
 *
 * @param <T> the record that holds both the arguments and the results
 */
@FunctionalInterface
public interface Ephemeral<T extends Record> {
  /** Returns {@code config} with its computed values filled in. */
  T open(T config, Call call) throws Exception;

  /** Extends its life, at the time given to {@link Call#renewAt}, which it may call again. */
  default void renew(T opened, Call call) throws Exception {}

  /** Ends it. */
  default void close(T opened, Call call) throws Exception {}
}
