package dev.tenon.sdk.internal;

import dev.tenon.proto.internal.plugin.Handshake;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.sdk.Action;
import dev.tenon.sdk.DataSource;
import dev.tenon.sdk.Ephemeral;
import dev.tenon.sdk.Lister;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.ProviderFunction;
import dev.tenon.sdk.Resource;
import dev.tenon.sdk.internal.declaration.ProviderDefinition;
import dev.tenon.sdk.internal.declaration.ProviderDraft;
import dev.tenon.sdk.internal.spi.BuilderFactory;
import java.util.function.Function;

/** Gives the types of an author's declarations to the compiler, and the rest to a draft. */
public final class ProviderBuilder<C> implements Provider.Builder<C> {
  private final String provider;
  private final ProviderDraft draft;
  private final Class<? extends Record> settings;
  private final Provider.ConnectorWithCall<?, C> connector;

  /** What {@link BuilderFactory#find} loads. */
  public static final class Factory implements BuilderFactory {
    @Override
    public Object newBuilder(String name, Class<? extends Record> settings, Object connector) {
      return new ProviderBuilder<>(name, settings, (Provider.ConnectorWithCall<?, ?>) connector);
    }
  }

  private ProviderBuilder(
      String name, Class<? extends Record> settings, Provider.ConnectorWithCall<?, C> connector) {
    provider = name;
    draft = new ProviderDraft(name);
    this.settings = settings;
    this.connector = connector;
  }

  @Override
  public <T extends Record> Provider.Builder<C> resource(
      String name, Class<T> schema, Function<C, Resource<T>> factory) {
    draft.add(Kind.RESOURCE, name, schema, factory);
    return this;
  }

  @Override
  public <T extends Record> Provider.Builder<C> dataSource(
      String name, Class<T> schema, Function<C, DataSource<T>> factory) {
    draft.add(Kind.DATA_SOURCE, name, schema, factory);
    return this;
  }

  @Override
  public <T extends Record> Provider.Builder<C> ephemeral(
      String name, Class<T> schema, Function<C, Ephemeral<T>> factory) {
    draft.add(Kind.EPHEMERAL, name, schema, factory);
    return this;
  }

  @Override
  public <T extends Record> Provider.Builder<C> action(
      String name, Class<T> schema, Function<C, Action<T>> factory) {
    draft.add(Kind.ACTION, name, schema, factory);
    return this;
  }

  @Override
  public <F extends Record, T extends Record> Provider.Builder<C> list(
      Class<T> resource, Class<F> filter, Function<C, Lister<F, T>> factory) {
    draft.addList(resource, filter, factory);
    return this;
  }

  @Override
  public <F extends Record & ProviderFunction<?>> Provider.Builder<C> function(
      String name, Class<F> function) {
    draft.addFunction(name, function);
    return this;
  }

  @Override
  public <A extends Record, B extends Record> Provider.Builder<C> upgrade(
      Class<A> from, Class<B> to, Function<A, B> step) {
    draft.addStep(null, from, to, step);
    return this;
  }

  @Override
  public <A extends Record, B extends Record> Provider.Builder<C> move(
      String sourceType, Class<A> from, Class<B> to, Function<A, B> step) {
    draft.addStep(sourceType, from, to, step);
    return this;
  }

  @Override
  public <T, W> Provider.Builder<C> type(
      Class<T> type, Class<W> written, Function<W, T> parse, Function<T, W> format) {
    draft.addType(type, written, parse, format);
    return this;
  }

  @Override
  public Provider.Builder<C> meta(Class<? extends Record> schema) {
    draft.setMeta(schema);
    return this;
  }

  @Override
  public Provider.Builder<C> version(String version) {
    draft.setVersion(version);
    return this;
  }

  @Override
  public Provider build() {
    if (System.getenv(Handshake.COOKIE_VARIABLE) != null) {
      // A host is waiting, so the records are read on another core while the server starts.
      return new BuiltProvider(provider, () -> draft.check(settings, connector));
    }
    ProviderDefinition definition = draft.check(settings, connector);
    return new BuiltProvider(provider, () -> definition);
  }
}
