package dev.tenon.sdk;

/**
 * Looks something up.
 *
 * @param <T> the record that holds both the arguments and the results
 */
@FunctionalInterface
public interface DataSource<T extends Record> {
  /** Returns {@code config} with its computed values filled in. */
  T read(T config, Call call) throws Exception;
}
