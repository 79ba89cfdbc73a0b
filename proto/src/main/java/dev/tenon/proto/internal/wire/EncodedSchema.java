package dev.tenon.proto.internal.wire;

import com.google.protobuf.ByteString;
import com.google.protobuf.Parser;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.provider.Catalog;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.schema.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;

/** A provider's replies about its schema, as they came: what a cache keeps. */
public final class EncodedSchema {
  private static final byte[] NOTHING = new byte[0];

  private final byte[] schema;
  private final byte[] identities;

  /** Takes the arrays over. */
  public EncodedSchema(byte[] schema, byte[] identities) {
    this.schema = schema;
    this.identities = identities;
  }

  public static CompletableFuture<EncodedSchema> fetch(Exchange provider) {
    return provider
        .call(Rpc.SCHEMA, NOTHING)
        .thenCompose(
            schema ->
                provider
                    .call(Rpc.IDENTITY_SCHEMAS, NOTHING)
                    .exceptionally(EncodedSchema::noIdentities)
                    .thenApply(identities -> new EncodedSchema(schema, identities)));
  }

  private static byte[] noIdentities(Throwable failure) {
    if (Failures.cause(failure) instanceof UnsupportedOperationException) {
      return NOTHING;
    }
    throw new CompletionException(Failures.cause(failure));
  }

  public byte[] schema() {
    return schema;
  }

  public byte[] identities() {
    return identities;
  }

  /**
   * Reads the names now, and each type when it is first asked for.
   *
   * @param provider its name, for errors
   */
  public Reply<ProviderSchema> decode(String provider) {
    try {
      Wire.SchemaResponse whole = BadMessage.parse(Wire.SchemaResponse.parser(), schema);
      Wire.IdentitySchemasResponse shapes =
          BadMessage.parse(Wire.IdentitySchemasResponse.parser(), identities);
      List<Diagnostic> diagnostics = Reports.decode(whole.getDiagnosticsList());
      diagnostics.addAll(Reports.decode(shapes.getDiagnosticsList()));
      return Reply.of(new Decoding(provider).schema(whole, shapes), diagnostics);
    } catch (BadMessage problem) {
      return Reply.failed(Failures.ofCall(provider, Rpc.SCHEMA, problem));
    }
  }

  private record Decoding(String provider) {
    ProviderSchema schema(Wire.SchemaResponse whole, Wire.IdentitySchemasResponse shapes) {
      return ProviderSchema.builder(SchemaDecoder.schema(whole.getProvider()))
          .providerMeta(
              whole.hasProviderMeta() ? SchemaDecoder.schema(whole.getProviderMeta()) : null)
          .capabilities(Extensions.capabilities(whole.getServerCapabilities()))
          .types(Kind.RESOURCE, types(whole.getResourceSchemasList()))
          .types(Kind.DATA_SOURCE, types(whole.getDataSourceSchemasList()))
          .types(Kind.EPHEMERAL, types(whole.getEphemeralResourceSchemasList()))
          .types(Kind.LIST, types(whole.getListResourceSchemasList()))
          .types(
              Kind.ACTION,
              catalog(
                  whole.getActionSchemasList(),
                  () -> Wire.ActionSchema.parser(),
                  action -> SchemaDecoder.schema(action.getSchema())))
          .functions(
              catalog(
                  whole.getFunctionsList(), () -> Wire.Function.parser(), SchemaDecoder::function))
          .identities(
              catalog(
                  shapes.getIdentitySchemasList(),
                  () -> Wire.IdentitySchema.parser(),
                  SchemaDecoder::identity))
          .build();
    }

    private Catalog<Schema> types(List<Wire.Named> entries) {
      return catalog(entries, Wire.Schema::parser, SchemaDecoder::schema);
    }

    private <M, T> Catalog<T> catalog(
        List<Wire.Named> entries, Supplier<Parser<M>> parser, Function<M, T> decoder) {
      Map<String, ByteString> encoded = new HashMap<>();
      for (Wire.Named entry : entries) {
        encoded.put(entry.getKey(), entry.getValue());
      }
      return Catalog.decoding(
          encoded,
          message -> {
            try {
              return decoder.apply(BadMessage.parse(parser.get(), message));
            } catch (BadMessage problem) {
              throw new DiagnosticException(Failures.ofCall(provider, Rpc.SCHEMA, problem));
            }
          });
    }
  }
}
