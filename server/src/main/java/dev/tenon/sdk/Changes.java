package dev.tenon.sdk;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * What an update changes. {@link Call#changes} gives it.
 *
 * <p>A value that is unknown or withheld in {@code planned} is no change, since there is nothing to
 * send. A secret that only {@code planned} holds is always one, since there is nothing to compare.
 *
 * @param <T> the record
 */
public interface Changes<T extends Record> {
  /** Whether a component, such as {@code Cluster::tier}, changes at any depth. */
  boolean has(Proposal.Component<T, ?> component);

  /** The attributes and blocks that change, named as users write them, in the record's order. */
  Set<String> names();

  /**
   * Pairs the members of a collection, such as {@code Cluster::region} or {@code it ->
   * it.tags().entrySet()}. Records pair as they did in the plan: in a set by their {@link Key} or
   * their likeness, and in a list by position. A map's entries pair by key, and all else by {@code
   * equals}.
   */
  <M> Members<M> members(Function<T, ? extends Collection<M>> collection);

  /**
   * What becomes of the members of a collection.
   *
   * @param <M> a member's type
   */
  interface Members<M> {
    /** Those that only {@code planned} has. */
    List<M> added();

    /** Those that only {@code prior} has. */
    List<M> removed();

    /** Those that both have, changed or not. */
    List<Pair<M>> kept();

    /** The kept ones that change. */
    List<Pair<M>> changed();
  }

  /**
   * A member that stays.
   *
   * @param <M> its type
   * @param prior as it is
   * @param planned as it is to be
   */
  record Pair<M>(M prior, M planned) {}
}
