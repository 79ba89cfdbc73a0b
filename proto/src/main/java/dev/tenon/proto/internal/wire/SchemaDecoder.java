package dev.tenon.proto.internal.wire;

import com.google.protobuf.ByteString;
import dev.tenon.proto.internal.codec.TypeJson;
import dev.tenon.proto.internal.provider.FunctionSignature;
import dev.tenon.proto.internal.provider.IdentitySchema;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Docs;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.value.Type;
import dev.tenon.value.ValueException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Schemas from messages of either protocol. */
final class SchemaDecoder {
  private SchemaDecoder() {}

  static Schema schema(Wire.Schema schema) {
    return new Schema(schema.getVersion(), block(schema.getBlock()));
  }

  private static Block block(Wire.Block block) {
    Map<String, Nested> blocks = new HashMap<>();
    for (Wire.NestedBlock nested : block.getBlockTypesList()) {
      blocks.put(
          nested.getTypeName(),
          new Nested(
              nesting(nested.getNesting()),
              block(nested.getBlock()),
              count(nested.getMinItems()),
              count(nested.getMaxItems()),
              nested.getSetKeysList()));
    }
    return new Block(
        attributes(block.getAttributesList()),
        blocks,
        docs(
            block.getDescription(),
            block.getDescriptionKind(),
            block.getDeprecated(),
            block.getDeprecationMessage()));
  }

  private static Map<String, Attribute> attributes(List<Wire.Attribute> messages) {
    Map<String, Attribute> attributes = new HashMap<>();
    for (Wire.Attribute message : messages) {
      attributes.put(message.getName(), attribute(withProtocol5Tail(message)));
    }
    return attributes;
  }

  private static Wire.Attribute withProtocol5Tail(Wire.Attribute attribute) {
    if (attribute.getUnknownFields().isEmpty()) {
      return attribute;
    }
    Wire.AttributeTail5 tail =
        BadMessage.parse(Wire.AttributeTail5.parser(), attribute.getUnknownFields().toByteString());
    return attribute.toBuilder()
        .setWriteOnly(attribute.getWriteOnly() || tail.getWriteOnly())
        .setDeprecationMessage(attribute.getDeprecationMessage() + tail.getDeprecationMessage())
        .build();
  }

  private static Attribute attribute(Wire.Attribute attribute) {
    Set<Attribute.Flag> flags = new HashSet<>();
    Extensions.addIf(flags, attribute.getRequired(), Attribute.Flag.REQUIRED);
    Extensions.addIf(flags, attribute.getOptional(), Attribute.Flag.OPTIONAL);
    Extensions.addIf(flags, attribute.getComputed(), Attribute.Flag.COMPUTED);
    Extensions.addIf(flags, attribute.getSensitive(), Attribute.Flag.SENSITIVE);
    Extensions.addIf(flags, attribute.getWriteOnly(), Attribute.Flag.WRITE_ONLY);
    Extensions.addIf(flags, attribute.getMayGoUnstored(), Attribute.Flag.MAY_GO_UNSTORED);
    Docs docs =
        docs(
            attribute.getDescription(),
            attribute.getDescriptionKind(),
            attribute.getDeprecated(),
            attribute.getDeprecationMessage());
    if (!attribute.hasNestedType()) {
      return new Attribute(type(attribute.getType()), null, flags, docs);
    }
    Wire.NestedType members = attribute.getNestedType();
    Nested nested =
        new Nested(
            nesting(members.getNesting()),
            Block.of(attributes(members.getAttributesList()), Map.of()),
            count(members.getMinItems()),
            count(members.getMaxItems()),
            members.getSetKeysList());
    return new Attribute(nested.attributeType(), nested, flags, docs);
  }

  static IdentitySchema identity(Wire.IdentitySchema identity) {
    Map<String, IdentitySchema.Member> members = new TreeMap<>();
    for (Wire.IdentitySchema.Member member : identity.getIdentityAttributesList()) {
      members.put(
          member.getName(),
          new IdentitySchema.Member(
              type(member.getType()),
              member.getRequiredForImport(),
              member.getOptionalForImport(),
              member.getDescription()));
    }
    return new IdentitySchema(identity.getVersion(), members);
  }

  static FunctionSignature function(Wire.Function function) {
    String deprecation = function.getDeprecationMessage();
    return new FunctionSignature(
        function.getParametersList().stream().map(SchemaDecoder::parameter).toList(),
        function.hasVariadicParameter() ? parameter(function.getVariadicParameter()) : null,
        type(function.getReturn().getType()),
        function.getSummary(),
        docs(
            function.getDescription(),
            function.getDescriptionKind(),
            !deprecation.isEmpty(),
            deprecation));
  }

  private static FunctionSignature.Parameter parameter(Wire.Function.Parameter parameter) {
    return new FunctionSignature.Parameter(
        parameter.getName(),
        type(parameter.getType()),
        parameter.getAllowNullValue(),
        parameter.getAllowUnknownValues(),
        docs(parameter.getDescription(), parameter.getDescriptionKind(), false, ""));
  }

  private static Docs docs(String text, Wire.StringKind kind, boolean deprecated, String why) {
    return new Docs(text, kind == Wire.StringKind.MARKDOWN, deprecated, why);
  }

  private static Type type(ByteString json) {
    try {
      return TypeJson.decode(json.toByteArray());
    } catch (ValueException problem) {
      throw new BadMessage("it has an invalid type: " + problem.getMessage());
    }
  }

  private static Nesting nesting(Wire.Nesting nesting) {
    return switch (nesting) {
      case SINGLE -> Nesting.SINGLE;
      case GROUP -> Nesting.GROUP;
      case LIST -> Nesting.LIST;
      case SET -> Nesting.SET;
      case MAP -> Nesting.MAP;
      case INVALID, UNRECOGNIZED -> throw new BadMessage("it has an unknown nesting mode");
    };
  }

  private static int count(long items) {
    return (int) Math.max(0, Math.min(items, Integer.MAX_VALUE));
  }
}
