package dev.tenon.client.internal.engine.providers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.Lifecycle;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.eval.Each;
import dev.tenon.client.internal.engine.secrets.UnstoredParts;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.proto.internal.lifecycle.SchemaValues;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.IdentitySchema;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Mark;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One object, and all that is needed to talk about it.
 *
 * @param block null if only state or an import names it
 * @param meta the module's {@code provider_meta} for this provider
 */
public record Subject(
    ObjectAddress address,
    @Nullable ResourceBlock block,
    ProviderAddress provider,
    ProviderSchema providerSchema,
    Schema schema,
    UnstoredParts unstored,
    @Nullable Value meta) {
  public ResourceInstance instance() {
    return address.instance();
  }

  public String type() {
    return address.instance().resource().type();
  }

  public Lifecycle lifecycle() {
    return block == null ? Lifecycle.NONE : block.lifecycle();
  }

  public @Nullable SourceRange range() {
    return block == null ? null : block.range();
  }

  public Value absent() {
    return Value.nullOf(schema.block().type());
  }

  /** Takes account of what state lists as unstored. */
  public Subject since(Value prior, StoredObject stored) {
    return new Subject(
        address,
        block,
        provider,
        providerSchema,
        schema,
        unstored.since(prior, stored.unstoredPaths()),
        meta);
  }

  public List<Diagnostic> place(List<Diagnostic> found) {
    return Placing.of(found, block == null ? null : block.body(), range(), schema.block(), address);
  }

  public Diagnostic place(Diagnostic diagnostic) {
    return place(List.of(diagnostic)).get(0);
  }

  /** An error for a provider that breaks the protocol's rules. */
  public Diagnostic blame(String summary, List<?> problems) {
    String list = problems.stream().limit(20).map(problem -> "\n  " + problem).collect(joining());
    return place(
        Diagnostic.error(
            summary,
            "The provider %s gave an invalid answer for %s:\n%s\n\nThis is a bug in the provider."
                .formatted(provider.source().shortName(), address, list)));
  }

  /** A value from the provider, with the marks of the schema and the configuration. */
  public Value marked(Value object, Value config) {
    Value sensitive = Marks.at(object, Marks.paths(config, Marks::isSensitive), Mark.SENSITIVE);
    return unstored.mark(SchemaValues.markSensitive(schema.block(), sensitive));
  }

  /** The same for a prior object, which keeps the marks that it was stored with. */
  public Value markedPrior(Value object, List<Path> sensitive) {
    return unstored.markPrior(
        SchemaValues.markSensitive(schema.block(), Marks.at(object, sensitive, Mark.SENSITIVE)));
  }

  /** What state is to hold. Whatever the object does not say is taken from {@code earlier}. */
  public StoredObject stored(RemoteObject object, @Nullable StoredObject earlier) {
    Value value = SchemaValues.nullWriteOnly(schema.block(), object.value());
    StoredObject stored =
        earlier == null
            ? StoredObject.of(value, schema, provider)
            : earlier.withValue(value, schema).withProvider(provider);
    stored = stored.withPrivateData(object.privateData().toArray());
    Value identity = object.identity();
    IdentitySchema form =
        identity == null || !identity.isPresent() ? null : providerSchema.identity(type());
    if (identity == null || form == null) {
      return stored;
    }
    return stored.withIdentity(
        new StoredObject.Identity(
            form.version(),
            new String(JsonCodec.encode(Parts.unknownAsNull(identity), form.type()), UTF_8)));
  }

  /** A stored object with this value. Its identity is left out unless it is of today's form. */
  public RemoteObject remote(Value value, StoredObject stored) {
    StoredObject.Identity identity = stored.identity();
    IdentitySchema form = identity == null ? null : providerSchema.identity(type());
    boolean fits = identity != null && form != null && identity.schemaVersion() == form.version();
    return new RemoteObject(
        value,
        Bytes.of(stored.privateData()),
        fits
            ? JsonCodec.decodeDroppingExtras(
                requireNonNull(identity).json().getBytes(UTF_8), requireNonNull(form).type())
            : null);
  }

  Context context() {
    InstanceKey key = instance().key();
    return new Context(
        Context.TENON.host(),
        key.equals(InstanceKey.NONE) ? null : Each.of(key).keyValue(),
        unstored.wirePaths(),
        meta);
  }
}
