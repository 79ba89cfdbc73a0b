package dev.tenon.sdk;

import dev.tenon.sdk.internal.spi.BuilderFactory;
import java.util.function.Function;

/**
 * A provider, declared and checked.
 *
 * <pre>{@code
 * static final Provider PROVIDER =
 *     Provider.named("acme", Settings.class, settings -> new Api(settings.endpoint()))
 *         .resource("cluster", Cluster.class, Clusters::new)
 *         .build();
 *
 * public static void main(String[] args) {
 *   PROVIDER.serve(args);
 * }
 * }</pre>
 */
public interface Provider {
  /**
   * Starts to declare a provider.
   *
   * @param name the last part of its address, which also prefixes its types
   * @param settings the record of its {@code provider} block
   * @param connect makes what its resources share, usually the client of a service. If that is
   *     {@link AutoCloseable}, it is closed when the provider ends or is configured again
   */
  static <S extends Record, C> Builder<C> named(
      String name, Class<S> settings, Connector<S, C> connect) {
    return namedWithCall(name, settings, (written, call) -> connect.connect(written));
  }

  /** As {@link #named}, for a connector that warns, waits, or needs the versions of both ends. */
  @SuppressWarnings("unchecked") // The builder is for what the connector makes.
  static <S extends Record, C> Builder<C> namedWithCall(
      String name, Class<S> settings, ConnectorWithCall<S, C> connect) {
    return (Builder<C>) BuilderFactory.find().newBuilder(name, settings, connect);
  }

  /** The last part of its address. */
  String name();

  /**
   * Does what {@code main} should. With no arguments it serves the host that launched the process,
   * until that is done. {@code --debug [SOURCE]} serves until killed, and prints the variable that
   * makes hosts attach to this process. {@code --docs FOLDER} writes the reference pages in the
   * registry's layout.
   */
  void serve(String... args);

  /**
   * Turns a provider's settings into what its resources share.
   *
   * @param <S> the record of the settings
   * @param <C> what is shared
   */
  @FunctionalInterface
  interface Connector<S, C> {
    /** Runs once the settings are wholly known. */
    C connect(S settings) throws Exception;
  }

  /**
   * A {@link Connector} that is given its {@link Call}.
   *
   * @param <S> the record of the settings
   * @param <C> what is shared
   */
  @FunctionalInterface
  interface ConnectorWithCall<S, C> {
    /** Runs once the settings are wholly known. The call ends with it, so do not keep it. */
    C connect(S settings, Call call) throws Exception;
  }

  /**
   * Collects a provider's parts. Names are given without the provider's prefix.
   *
   * @param <C> what its resources share
   */
  interface Builder<C> {
    /** Adds a resource type. */
    <T extends Record> Builder<C> resource(
        String name, Class<T> schema, Function<C, Resource<T>> factory);

    /** Adds a data source. */
    <T extends Record> Builder<C> dataSource(
        String name, Class<T> schema, Function<C, DataSource<T>> factory);

    /** Adds an ephemeral resource type. */
    <T extends Record> Builder<C> ephemeral(
        String name, Class<T> schema, Function<C, Ephemeral<T>> factory);

    /** Adds an action. */
    <T extends Record> Builder<C> action(
        String name, Class<T> schema, Function<C, Action<T>> factory);

    /** Lets users search for the objects of the resource with this record and an identity. */
    <F extends Record, T extends Record> Builder<C> list(
        Class<T> resource, Class<F> filter, Function<C, Lister<F, T>> factory);

    /** Adds a function. */
    <F extends Record & ProviderFunction<?>> Builder<C> function(String name, Class<F> function);

    /**
     * Declares one step from a record of a lower {@link Version} to one of a higher. Steps chain,
     * up to a resource's present record.
     */
    <A extends Record, B extends Record> Builder<C> upgrade(
        Class<A> from, Class<B> to, Function<A, B> step);

    /**
     * Lets a {@code moved} block turn an object of another type into one of a resource's.
     *
     * @param sourceType the other type's full name, which may be another provider's
     * @param from the attributes of it that are needed, with its {@link Version}
     * @param to the resource's record
     */
    <A extends Record, B extends Record> Builder<C> move(
        String sourceType, Class<A> from, Class<B> to, Function<A, B> step);

    /**
     * Lets components have a type of your own. Two values mean the same if their {@code equals}
     * says so, and then a difference in spelling plans nothing.
     *
     * @param written the type that users write: {@code String}, a number or {@code Boolean}
     * @param parse refuses a value by throwing {@link IllegalArgumentException}, or as the {@code
     *     java.time} parsers do
     */
    <T, W> Builder<C> type(
        Class<T> type, Class<W> written, Function<W, T> parse, Function<T, W> format);

    /** Lets modules describe themselves in a {@code provider_meta} block. See {@link Call#meta}. */
    Builder<C> meta(Class<? extends Record> schema);

    /**
     * Gives {@link Call#providerVersion} its answer. By default that is the {@code
     * Implementation-Version} of the jar that holds the record of the settings.
     */
    default Builder<C> version(String version) {
      throw new UnsupportedOperationException(getClass().getName() + " takes no version.");
    }

    /**
     * Checks every declaration. In a process that a host has launched, {@link #serve} does that
     * while it starts, and the host shows the mistakes.
     *
     * @throws IllegalArgumentException listing each mistake, with its record and component
     */
    Provider build();
  }
}
