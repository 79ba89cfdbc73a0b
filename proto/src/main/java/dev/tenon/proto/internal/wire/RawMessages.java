package dev.tenon.proto.internal.wire;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.tenon.proto.internal.provider.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads and bends encoded messages in ways that the model cannot express, to test providers. */
public final class RawMessages {
  private static final int UNASSIGNED_FIELD = 1999;

  private RawMessages() {}

  /** A request to validate, with these bytes as its configuration. One of the two is empty. */
  public static byte[] withConfig(byte[] request, byte[] msgpack, byte[] json) {
    return block(request).toBuilder()
        .setConfig(
            Wire.DynamicValue.newBuilder()
                .setMsgpack(ByteString.copyFrom(msgpack))
                .setJson(ByteString.copyFrom(json)))
        .build()
        .toByteArray();
  }

  /** The msgpack of the configuration in a request to validate. */
  public static byte[] configOf(byte[] request) {
    return block(request).getConfig().getMsgpack().toByteArray();
  }

  /** Any request that starts with the name of a type or function, with another name. */
  public static byte[] withName(byte[] request, String name) {
    // Of a repeated scalar field, the last counts.
    return append(request, Wire.BlockRequest.newBuilder().setTypeName(name).build().toByteString());
  }

  /** Any message, with a field of each wire type under a number that no protocol assigns. */
  public static byte[] withUnknownFields(byte[] message) {
    UnknownFieldSet.Field field =
        UnknownFieldSet.Field.newBuilder()
            .addVarint(1)
            .addFixed32(2)
            .addFixed64(3)
            .addLengthDelimited(ByteString.copyFromUtf8("four"))
            .build();
    return append(
        message,
        UnknownFieldSet.newBuilder().addField(UNASSIGNED_FIELD, field).build().toByteString());
  }

  /** Whether a request to validate has a field that the protocol does not. */
  public static boolean hasUnknownFields(byte[] request) {
    return !block(request).getUnknownFields().isEmpty();
  }

  /** The names in a reply to {@link Rpc#METADATA}. Empty if it is not one. */
  public static Optional<Map<Kind, Set<String>>> metadataNames(byte[] reply) {
    try {
      Wire.MetadataResponse in = BadMessage.parse(Wire.MetadataResponse.parser(), reply);
      return Optional.of(
          Map.of(
              Kind.RESOURCE, names(in.getResourcesList()),
              Kind.DATA_SOURCE, names(in.getDataSourcesList()),
              Kind.EPHEMERAL, names(in.getEphemeralResourcesList()),
              Kind.LIST, names(in.getListResourcesList()),
              Kind.ACTION, names(in.getActionsList())));
    } catch (BadMessage unreadable) {
      return Optional.empty();
    }
  }

  private static Set<String> names(List<Wire.MetadataResponse.Entry> entries) {
    return entries.stream()
        .map(Wire.MetadataResponse.Entry::getTypeName)
        .collect(Collectors.toSet());
  }

  private static Wire.BlockRequest block(byte[] request) {
    return BadMessage.parse(Wire.BlockRequest.parser(), request);
  }

  private static byte[] append(byte[] message, ByteString more) {
    return ByteString.copyFrom(message).concat(more).toByteArray();
  }
}
