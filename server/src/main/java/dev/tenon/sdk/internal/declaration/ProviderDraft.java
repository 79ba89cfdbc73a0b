package dev.tenon.sdk.internal.declaration;

import dev.tenon.proto.internal.diagnostic.Crashes;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.sdk.Lister;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.Resource;
import dev.tenon.sdk.internal.binding.Binder;
import dev.tenon.sdk.internal.binding.DeclarationErrors;
import dev.tenon.sdk.internal.binding.Names;
import dev.tenon.sdk.internal.binding.RecordRole;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.sdk.internal.binding.Scalars;
import dev.tenon.sdk.internal.constraint.Constraints;
import dev.tenon.sdk.internal.planning.Planner;
import dev.tenon.sdk.internal.spi.AuthorCode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What an author has declared so far. Nothing is read until all of it is there. */
public final class ProviderDraft {
  /** One call of the builder. The types of handlers are checked there, and erased here. */
  private record Entry(
      Kind kind, String name, Class<? extends Record> record, Function<?, ?> factory) {}

  private record Search(
      Class<?> resource, Class<? extends Record> filter, Function<?, ?> factory) {}

  private final String provider;
  private final DeclarationErrors mistakes = new DeclarationErrors();
  private final Scalars scalars = new Scalars();
  private final Binder binder = new Binder(scalars, mistakes);
  private final List<Entry> entries = new ArrayList<>();
  private final List<Search> searches = new ArrayList<>();
  private final List<Migrations.Step> steps = new ArrayList<>();
  private final Map<String, Class<? extends Record>> functions = new TreeMap<>();
  private @Nullable Class<? extends Record> meta;
  private @Nullable String version;

  public ProviderDraft(String provider) {
    this.provider = provider;
    mistakes.addIf(
        !provider.matches("[a-z][a-z0-9]*(-[a-z0-9]+)*"),
        provider,
        "a provider's name is made of lower-case letters, digits and single dashes.");
  }

  public void add(Kind kind, String name, Class<? extends Record> record, Function<?, ?> factory) {
    if (!name.isEmpty()) {
      Names.check(name, record, mistakes);
    }
    mistakes.addIf(
        name.startsWith(provider + "_"),
        record,
        "give \"" + name + "\" without the provider's prefix, which is added.");
    entries.add(
        new Entry(kind, name.isEmpty() ? provider : provider + "_" + name, record, factory));
  }

  public void addList(Class<?> resource, Class<? extends Record> filter, Function<?, ?> factory) {
    searches.add(new Search(resource, filter, factory));
  }

  public void addFunction(String name, Class<? extends Record> record) {
    Names.check(name, record, mistakes);
    mistakes.addIf(functions.put(name, record) != null, name, "the function is declared twice.");
  }

  /** Without a source type it is an upgrade. */
  public <A extends Record> void addStep(
      @Nullable String sourceType, Class<A> from, Class<? extends Record> to, Function<A, ?> step) {
    Function<A, ?> own = AuthorCode.of(step, "the step from " + from.getSimpleName());
    steps.add(new Migrations.Step(sourceType, from, to, old -> own.apply(from.cast(old))));
  }

  public <T, W> void addType(
      Class<T> type, Class<W> written, Function<W, T> parse, Function<T, W> format) {
    Function<W, T> parser = AuthorCode.of(parse, "the parser of " + type.getSimpleName());
    Function<T, W> formatter =
        object -> {
          try {
            return AuthorCode.result(
                format.apply(object), "the formatter of " + type.getSimpleName());
          } catch (RuntimeException failure) {
            // The encoder reports only the message, so that the rest of the object can be saved.
            throw new IllegalStateException(Crashes.detail(failure.toString()), failure);
          }
        };
    scalars.add(type, written, parser, formatter, mistakes);
  }

  public void setVersion(String given) {
    version = given;
  }

  public void setMeta(Class<? extends Record> record) {
    mistakes.addIf(meta != null, record, "a provider has one provider_meta block.");
    meta = record;
  }

  /** Throws IllegalArgumentException, listing every mistake. */
  public ProviderDefinition check(
      Class<? extends Record> settings, Provider.ConnectorWithCall<?, ?> connector) {
    Map<String, ResourceType> resources = resources();
    Map<String, FunctionType> signatures = new TreeMap<>();
    functions.forEach(
        (name, record) -> signatures.put(name, FunctionType.of(record, binder, mistakes)));
    ProviderDefinition definition =
        new ProviderDefinition(
            declare(provider, settings, RecordRole.SETTINGS, nothing -> connector),
            version == null ? settings.getPackage().getImplementationVersion() : version,
            meta == null ? null : binder.shape(meta, RecordRole.META),
            resources,
            declareAll(Kind.DATA_SOURCE, RecordRole.DATA_SOURCE),
            declareAll(Kind.EPHEMERAL, RecordRole.EPHEMERAL),
            lists(resources.values()),
            declareAll(Kind.ACTION, RecordRole.ACTION),
            signatures);
    mistakes.throwIfAny();
    return definition;
  }

  private Map<String, ResourceType> resources() {
    Map<String, ResourceType> resources = new TreeMap<>();
    Set<Migrations.Step> unused = new LinkedHashSet<>(steps);
    Map<String, DeclaredType<Resource<Record>>> all =
        declareAll(Kind.RESOURCE, RecordRole.RESOURCE);
    for (DeclaredType<Resource<Record>> declared : all.values()) {
      RecordSchema shape = declared.shape();
      long version = Migrations.versionOf(shape.javaClass());
      mistakes.addIf(version < 0, shape.javaClass(), "@Version must not be negative.");
      Planner.checkDeclarations(shape, mistakes);

      resources.put(
          declared.name(),
          new ResourceType(
              declared,
              declared.schema(),
              Identities.of(shape),
              Migrations.leadingTo(shape.javaClass(), steps, unused, binder, mistakes)));
    }
    for (Migrations.Step step : unused) {
      mistakes.add(step.to(), "a step leads to it, but none from it to a resource's record.");
    }
    return resources;
  }

  private Map<String, DeclaredType<Lister<Record, Record>>> lists(
      Collection<ResourceType> resources) {
    Map<String, DeclaredType<Lister<Record, Record>>> lists = new TreeMap<>();
    for (Search search : searches) {
      List<ResourceType> listed =
          resources.stream()
              .filter(it -> it.shape().javaClass().equals(search.resource()))
              .toList();
      if (listed.size() != 1 || !listed.get(0).identities().exist()) {
        mistakes.add(
            search.resource(),
            "to be listed, it must be one resource's record, with an @Identity.");
      } else {
        String name = listed.get(0).name();
        Object rival =
            lists.put(name, declare(name, search.filter(), RecordRole.FILTER, search.factory()));
        mistakes.addIf(rival != null, name, "its list is declared twice.");
      }
    }
    return lists;
  }

  private <H> Map<String, DeclaredType<H>> declareAll(Kind kind, RecordRole role) {
    Map<String, DeclaredType<H>> all = new TreeMap<>();
    for (Entry entry : entries) {
      if (entry.kind() == kind) {
        Object rival =
            all.put(entry.name(), declare(entry.name(), entry.record(), role, entry.factory()));
        mistakes.addIf(rival != null, entry.name(), "the " + kind.noun() + " is declared twice.");
      }
    }
    return all;
  }

  @SuppressWarnings("unchecked") // The builder's signatures match each factory to its record.
  private <H> DeclaredType<H> declare(
      String name, Class<? extends Record> record, RecordRole role, Function<?, ?> factory) {
    RecordSchema shape = binder.shape(record, role);
    return new DeclaredType<>(
        name,
        shape,
        new Constraints(shape, mistakes),
        new TimeoutsBlock(shape, role, mistakes),
        AuthorCode.of((Function<Object, H>) factory, "the factory of " + name));
  }
}
