package dev.tenon.testkit.internal;

import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.lifecycle.Sameness;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Value;
import java.util.function.Function;

/**
 * Applies an SDK provider's semantic equality, for which the protocol has no call. Asked to plan
 * from one state to another, the SDK keeps each value of the first that means the same.
 */
public final class Respelling {
  private Respelling() {}

  /** {@code found}, with whatever means the same as in {@code known} spelled as it is there. */
  public static Value of(
      ProviderSchema provider,
      String type,
      Value known,
      Value found,
      Function<Requests.Plan, Reply<Results.Planned>> planner) {
    Schema schema = provider.find(Kind.RESOURCE, type);
    if (schema == null || !ProviderInstance.isOnTheSdk(provider) || Sameness.same(known, found)) {
      return found;
    }
    // A plan would fill these nulls in, or refuse them. It leaves an unknown alone.
    Value config =
        Members.mapAttributes(
            schema.block(),
            found,
            (attribute, part) ->
                part.isNull()
                        && (attribute.required() || attribute.computed() || attribute.writeOnly())
                    ? Value.unknown(attribute.type())
                    : part);
    Reply<Results.Planned> reply =
        planner.apply(
            new Requests.Plan(type, RemoteObject.of(known), config, config, Context.TENON));
    Results.Planned plan = reply.result();
    return plan == null || reply.hasErrors() ? found : Parts.unknownAsNull(plan.object().value());
  }
}
