package dev.tenon.sdk.internal.declaration;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.provider.Catalog;
import dev.tenon.proto.internal.provider.IdentitySchema;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderCapability;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.sdk.Action;
import dev.tenon.sdk.DataSource;
import dev.tenon.sdk.Ephemeral;
import dev.tenon.sdk.Lister;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.internal.binding.RecordSchema;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All the parts of a provider, by the names that users write. */
public record ProviderDefinition(
    DeclaredType<Provider.ConnectorWithCall<Record, Object>> settings,
    @Nullable String version,
    @Nullable RecordSchema meta,
    Map<String, ResourceType> resources,
    Map<String, DeclaredType<DataSource<Record>>> dataSources,
    Map<String, DeclaredType<Ephemeral<Record>>> ephemerals,
    Map<String, DeclaredType<Lister<Record, Record>>> lists,
    Map<String, DeclaredType<Action<Record>>> actions,
    Map<String, FunctionType> functions) {

  public String name() {
    return settings.name();
  }

  public ResourceType resource(String type) {
    return require(resources, Kind.RESOURCE.noun(), type);
  }

  public DeclaredType<?> declared(Kind kind, String type) {
    return switch (kind) {
      case RESOURCE -> resource(type).declared();
      case DATA_SOURCE -> require(dataSources, kind.noun(), type);
      case EPHEMERAL -> require(ephemerals, kind.noun(), type);
      case LIST -> require(lists, kind.noun(), type);
      case ACTION -> require(actions, kind.noun(), type);
    };
  }

  public static <T> T require(Map<String, T> parts, String noun, String name) {
    T part = parts.get(name);
    if (part == null) {
      throw Diagnostic.error(
              "Invalid " + noun,
              "The provider has no " + noun + " named " + Quoting.quote(name) + ".")
          .exception();
    }
    return part;
  }

  public ProviderSchema schema() {
    Map<String, IdentitySchema> identities = new HashMap<>();
    for (ResourceType type : resources.values()) {
      if (type.identities().exist()) {
        identities.put(type.name(), type.identities().schema(type.schema().version()));
      }
    }
    return ProviderSchema.builder(settings.schema())
        .providerMeta(meta == null ? null : new Schema(0, meta.block()))
        .capabilities(EnumSet.complementOf(EnumSet.of(ProviderCapability.GENERATE_CONFIG)))
        .types(Kind.RESOURCE, Catalog.decoding(resources, ResourceType::schema))
        .types(Kind.DATA_SOURCE, schemas(dataSources))
        .types(Kind.EPHEMERAL, schemas(ephemerals))
        .types(Kind.LIST, schemas(lists))
        .types(Kind.ACTION, schemas(actions))
        .identities(identities)
        .functions(Catalog.decoding(functions, FunctionType::signature))
        .build();
  }

  private static <H> Catalog<Schema> schemas(Map<String, DeclaredType<H>> parts) {
    return Catalog.decoding(parts, DeclaredType::schema);
  }
}
