package dev.tenon.proto.internal.wire;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import com.google.protobuf.MessageLite;
import dev.tenon.proto.internal.codec.TypeJson;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.provider.FunctionSignature;
import dev.tenon.proto.internal.provider.IdentitySchema;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Docs;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.value.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A provider's schema as the replies of protocol 6. */
record SchemaEncoder(ProviderSchema schema, List<Diagnostic> diagnostics) {
  Wire.SchemaResponse whole() {
    Wire.SchemaResponse.Builder out =
        Wire.SchemaResponse.newBuilder()
            .setProvider(encode(schema.provider()))
            .setServerCapabilities(Extensions.capabilities(schema))
            .addAllResourceSchemas(types(Kind.RESOURCE))
            .addAllDataSourceSchemas(types(Kind.DATA_SOURCE))
            .addAllEphemeralResourceSchemas(types(Kind.EPHEMERAL))
            .addAllListResourceSchemas(types(Kind.LIST))
            .addAllActionSchemas(types(Kind.ACTION))
            .addAllFunctions(signatures())
            .addAllDiagnostics(Reports.encode(diagnostics));
    Schema meta = schema.providerMeta();
    if (meta != null) {
      out.setProviderMeta(encode(meta));
    }
    return out.build();
  }

  Wire.MetadataResponse metadata() {
    return Wire.MetadataResponse.newBuilder()
        .setServerCapabilities(Extensions.capabilities(schema))
        .addAllResources(names(schema.names(Kind.RESOURCE)))
        .addAllDataSources(names(schema.names(Kind.DATA_SOURCE)))
        .addAllEphemeralResources(names(schema.names(Kind.EPHEMERAL)))
        .addAllListResources(names(schema.names(Kind.LIST)))
        .addAllActions(names(schema.names(Kind.ACTION)))
        .addAllFunctions(names(schema.functionNames()))
        .addAllDiagnostics(Reports.encode(diagnostics))
        .build();
  }

  Wire.FunctionsResponse functions() {
    return Wire.FunctionsResponse.newBuilder()
        .addAllFunctions(signatures())
        .addAllDiagnostics(Reports.encode(diagnostics))
        .build();
  }

  Wire.IdentitySchemasResponse identities() {
    Wire.IdentitySchemasResponse.Builder out = Wire.IdentitySchemasResponse.newBuilder();
    for (String name : schema.identityNames()) {
      out.addIdentitySchemas(named(name, encode(requireNonNull(schema.identity(name)))));
    }
    return out.build();
  }

  private List<Wire.Named> types(Kind kind) {
    List<Wire.Named> types = new ArrayList<>();
    for (String name : schema.names(kind)) {
      Wire.Schema type = encode(schema.require(kind, name));
      types.add(
          kind == Kind.ACTION
              ? named(name, Wire.ActionSchema.newBuilder().setSchema(type).build())
              : named(name, type));
    }
    return types;
  }

  private List<Wire.Named> signatures() {
    List<Wire.Named> signatures = new ArrayList<>();
    for (String name : schema.functionNames()) {
      signatures.add(named(name, encode(requireNonNull(schema.function(name)))));
    }
    return signatures;
  }

  private static List<Wire.MetadataResponse.Entry> names(Set<String> names) {
    return names.stream()
        .map(name -> Wire.MetadataResponse.Entry.newBuilder().setTypeName(name).build())
        .toList();
  }

  private static Wire.Named named(String name, MessageLite value) {
    return Wire.Named.newBuilder().setKey(name).setValue(value.toByteString()).build();
  }

  private static Wire.Schema encode(Schema schema) {
    return Wire.Schema.newBuilder()
        .setVersion(schema.version())
        .setBlock(encode(schema.block()))
        .build();
  }

  private static Wire.Block encode(Block block) {
    Docs docs = block.docs();
    Wire.Block.Builder out =
        Wire.Block.newBuilder()
            .addAllAttributes(attributes(block))
            .setDescription(docs.description())
            .setDescriptionKind(kind(docs))
            .setDeprecated(docs.deprecated())
            .setDeprecationMessage(docs.deprecationMessage());
    for (Map.Entry<String, Nested> entry : block.blocks().entrySet()) {
      Nested nested = entry.getValue();
      out.addBlockTypes(
          Wire.NestedBlock.newBuilder()
              .setTypeName(entry.getKey())
              .setBlock(encode(nested.block()))
              .setNesting(nesting(nested))
              .setMinItems(nested.minItems())
              .setMaxItems(nested.maxItems())
              .addAllSetKeys(nested.keys()));
    }
    return out.build();
  }

  private static Wire.Attribute encode(String name, Attribute attribute) {
    Docs docs = attribute.docs();
    Wire.Attribute.Builder out =
        Wire.Attribute.newBuilder()
            .setName(name)
            .setRequired(attribute.required())
            .setOptional(attribute.optional())
            .setComputed(attribute.computed())
            .setSensitive(attribute.sensitive())
            .setWriteOnly(attribute.writeOnly())
            .setMayGoUnstored(attribute.mayGoUnstored())
            .setDescription(docs.description())
            .setDescriptionKind(kind(docs))
            .setDeprecated(docs.deprecated())
            .setDeprecationMessage(docs.deprecationMessage());
    Nested nested = attribute.nested();
    if (nested == null) {
      return out.setType(type(attribute.type())).build();
    }
    return out.setNestedType(
            Wire.NestedType.newBuilder()
                .addAllAttributes(attributes(nested.block()))
                .setNesting(nesting(nested))
                .setMinItems(nested.minItems())
                .setMaxItems(nested.maxItems())
                .addAllSetKeys(nested.keys()))
        .build();
  }

  private static Wire.IdentitySchema encode(IdentitySchema identity) {
    Wire.IdentitySchema.Builder out =
        Wire.IdentitySchema.newBuilder().setVersion(identity.version());
    new TreeMap<>(identity.attributes())
        .forEach(
            (name, member) ->
                out.addIdentityAttributes(
                    Wire.IdentitySchema.Member.newBuilder()
                        .setName(name)
                        .setType(type(member.type()))
                        .setRequiredForImport(member.requiredForImport())
                        .setOptionalForImport(member.optionalForImport())
                        .setDescription(member.description())));
    return out.build();
  }

  private static Wire.Function encode(FunctionSignature function) {
    Wire.Function.Builder out =
        Wire.Function.newBuilder()
            .setReturn(Wire.Function.Return.newBuilder().setType(type(function.returns())))
            .setSummary(function.summary())
            .setDescription(function.docs().description())
            .setDescriptionKind(kind(function.docs()))
            .setDeprecationMessage(function.docs().deprecationMessage());
    for (FunctionSignature.Parameter parameter : function.parameters()) {
      out.addParameters(encode(parameter));
    }
    if (function.variadic() != null) {
      out.setVariadicParameter(encode(function.variadic()));
    }
    return out.build();
  }

  private static Wire.Function.Parameter encode(FunctionSignature.Parameter parameter) {
    return Wire.Function.Parameter.newBuilder()
        .setName(parameter.name())
        .setType(type(parameter.type()))
        .setAllowNullValue(parameter.allowsNull())
        .setAllowUnknownValues(parameter.allowsUnknown())
        .setDescription(parameter.docs().description())
        .setDescriptionKind(kind(parameter.docs()))
        .build();
  }

  private static List<Wire.Attribute> attributes(Block block) {
    List<Wire.Attribute> attributes = new ArrayList<>();
    block.attributes().forEach((name, attribute) -> attributes.add(encode(name, attribute)));
    return attributes;
  }

  private static ByteString type(Type type) {
    return ByteString.copyFrom(TypeJson.encode(type));
  }

  private static Wire.StringKind kind(Docs docs) {
    return docs.markdown() ? Wire.StringKind.MARKDOWN : Wire.StringKind.PLAIN;
  }

  private static Wire.Nesting nesting(Nested nested) {
    return Wire.Nesting.valueOf(nested.nesting().name());
  }
}
