package dev.tenon.sdk.internal.service;

import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.RawState;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.sdk.ProviderException;
import dev.tenon.sdk.internal.binding.Decoder;
import dev.tenon.sdk.internal.binding.MemberTrait;
import dev.tenon.sdk.internal.binding.NestedRecords;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.sdk.internal.declaration.Migrations;
import dev.tenon.sdk.internal.declaration.ResourceType;
import dev.tenon.sdk.internal.planning.HandlerResult;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import org.jspecify.annotations.Nullable;

/** Brings what a state file holds to the present shape of one resource type. */
record StoredState(ResourceType type) {

  @Nullable Value upgrade(RawState stored, Operation operation) {
    long current = type.schema().version();
    if (stored.version() == current) {
      return filled(type.shape(), decode(stored, type.schema().block().type()));
    }
    Migrations.Route route = type.migrations().upgrades().get(stored.version());
    if (route == null) {
      throw new ProviderException(
          "Cannot upgrade the stored object",
          "This %s was stored with version %s of its schema, and the provider has version %s. %s"
              .formatted(
                  type.name(),
                  stored.version(),
                  current,
                  stored.version() > current
                      ? "Use the newer provider that stored it."
                      : "It declares no upgrade from there: apply with an earlier provider first."));
    }
    return follow(route, stored, operation);
  }

  /** An identity is a copy of some attributes, so the next read fills in any that are new. */
  Value upgradeIdentity(RawState stored) {
    Type form = type.identities().schema(stored.version()).type();
    // Terraform also asks about an object that was stored before its type had an identity.
    return stored.json().isEmpty() ? Value.nullOf(form) : decode(stored, form);
  }

  @Nullable RemoteObject move(Requests.Move request, Operation operation) {
    long version = request.source().version();
    Migrations.Route route =
        type.migrations().moves().get(new Migrations.Source(request.sourceType(), version));
    if (route == null) {
      throw new ProviderException(
          "Move not supported",
          "An object of the type %s, with version %s of its schema, cannot become a %s."
              .formatted(request.sourceType(), version, type.name()));
    }
    Value moved = follow(route, request.source(), operation);
    return moved == null ? null : new RemoteObject(moved, Bytes.EMPTY, type.identities().in(moved));
  }

  private @Nullable Value follow(Migrations.Route route, RawState stored, Operation operation) {
    Value old = filled(route.from(), decode(stored, route.from().type()));
    operation.secrets().watch(route.from(), old);
    Object converted = route.convert().apply(Decoder.decode(route.from(), old));
    HandlerResult outcome = HandlerResult.ofState(type.shape(), type.absent(), converted);
    operation.reportResult(outcome.problems());
    return outcome.value().isNull()
        ? null
        : type.timeouts().copy(type.timeouts().storedIn(stored), outcome.value());
  }

  private static Value decode(RawState stored, Type wanted) {
    if (stored.json().isEmpty()) {
      throw new ProviderException(
          "Cannot upgrade the stored object",
          "It is in the flat form of Terraform 0.11 and before, which this provider cannot read.");
    }
    return JsonCodec.decodeDroppingExtras(stored.json().toArray(), wanted);
  }

  /** A block that is newer than the object is empty, and what has become write-only is dropped. */
  private static Value filled(RecordSchema shape, Value object) {
    return shape.map(
        object,
        (member, value) -> {
          NestedRecords nest = member.nest();
          if (member.has(MemberTrait.WRITE_ONLY)) {
            return member.nullValue();
          }
          if (member.has(MemberTrait.BLOCK) && value.isNull()) {
            return shape.block().emptyValue().get(member.name());
          }
          return nest == null ? value : nest.map(value, one -> filled(nest.shape(), one));
        });
  }
}
