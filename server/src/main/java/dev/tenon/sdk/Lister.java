package dev.tenon.sdk;

import java.util.stream.Stream;

/**
 * Finds the existing objects of a resource type, for {@code terraform query}.
 *
 * @param <F> the record of the search's arguments
 * @param <T> the resource's record
 */
@FunctionalInterface
public interface Lister<F extends Record, T extends Record> {
  /** The objects that match. The stream is read no further than the user's limit, then closed. */
  Stream<T> list(F filter, Call call) throws Exception;
}
