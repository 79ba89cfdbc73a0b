package dev.tenon.proto.internal.provider;

import dev.tenon.value.Type;
import java.util.HashMap;
import java.util.Map;

/** The attributes that identify a remote object for its whole life. */
public record IdentitySchema(long version, Map<String, Member> attributes) {
  public record Member(
      Type type, boolean requiredForImport, boolean optionalForImport, String description) {}

  public Type.ObjectOf type() {
    Map<String, Type> types = new HashMap<>();
    attributes.forEach((name, member) -> types.put(name, member.type()));
    return Type.object(types);
  }
}
