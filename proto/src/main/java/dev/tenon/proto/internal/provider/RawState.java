package dev.tenon.proto.internal.provider;

import java.util.Map;

/**
 * Stored attributes or a stored identity, in the shape of the schema version that wrote them.
 *
 * @param flatmap the form of Terraform 0.11 and before, used only if {@code json} is empty
 */
public record RawState(long version, Bytes json, Map<String, String> flatmap) {
  public static RawState ofJson(long version, byte[] json) {
    return new RawState(version, Bytes.of(json), Map.of());
  }
}
