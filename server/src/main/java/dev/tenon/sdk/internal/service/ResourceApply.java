package dev.tenon.sdk.internal.service;

import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.sdk.Resource;
import dev.tenon.sdk.internal.binding.Decoder;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.sdk.internal.declaration.ResourceType;
import dev.tenon.sdk.internal.planning.HandlerResult;
import dev.tenon.sdk.internal.planning.Replacement;
import dev.tenon.sdk.internal.planning.UnstoredMembers;
import dev.tenon.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Creates, updates or deletes one instance. Whatever happens, it reports what exists by then. */
final class ResourceApply {
  private final ResourceType type;
  private final Connection connection;
  private final Requests.Apply request;
  private final Value prior;
  private final Value planned;

  ResourceApply(ResourceType type, Connection connection, Requests.Apply request) {
    this.type = type;
    this.connection = connection;
    this.request = request;
    prior = request.prior();
    planned = request.planned().value();
  }

  Results.Applied run(Operation operation) {
    String verb = planned.isNull() ? "delete" : prior.isNull() ? "create" : "update";
    operation.rename(verb);
    operation.secrets().watch(type.shape(), prior);
    operation.secrets().watch(type.shape(), request.config());
    Bytes notes = request.planned().privateData();
    operation.loadPrivate(
        prior.isNull() ? PrivateState.decodeSuccessor(notes) : PrivateState.decode(notes));
    Value applied =
        operation.attempt(same -> change(connection.handler(type.declared()), verb, operation));
    Value value = applied == null ? salvage(operation) : applied;
    return new Results.Applied(
        new RemoteObject(value, operation.savePrivate().encode(), type.identities().in(value)),
        false);
  }

  /** Null if the author's code returned nothing that can be saved. */
  private @Nullable Value change(Resource<Record> resource, String verb, Operation operation)
      throws Exception {
    RecordSchema shape = type.shape();
    if (prior.isPresent() && planned.isPresent() && changesOnlyState(resource)) {
      return Parts.unknownAsNull(planned);
    }
    type.timeouts()
        .limit(verb, planned.isNull() ? prior : planned)
        .ifPresent(operation.cancellation()::limitTo);
    if (planned.isNull()) {
      resource.delete((Record) Decoder.prior(shape, prior), operation);
      return type.absent();
    }
    Record wanted = (Record) Decoder.planned(shape, planned, request.config());
    Record result =
        prior.isNull()
            ? resource.create(wanted, operation)
            : resource.update((Record) Decoder.prior(shape, prior), wanted, operation);
    HandlerResult outcome = HandlerResult.ofPlan(shape, planned, result);
    operation.reportResult(outcome.problems());
    return outcome.value().isNull() ? null : type.timeouts().copy(planned, outcome.value());
  }

  /** New timeouts, or a value that is stored again, are nothing to tell the service. */
  private boolean changesOnlyState(Resource<Record> resource) {
    if (!request.context().unstored().isEmpty() && OverriddenMethods.of(resource).updates()) {
      return false;
    }
    UnstoredMembers unstored = UnstoredMembers.at(type.shape(), request.context().unstored());
    List<Member> members = type.shape().members();
    if (!unstored.differ(members, prior, planned)) {
      return type.timeouts().differ(prior, planned);
    }
    return !OverriddenMethods.of(resource).updates()
        && new Replacement(unstored).of(members, prior, planned).isEmpty();
  }

  private Value salvage(Operation operation) {
    Record checkpoint = operation.lastCheckpoint();
    if (checkpoint == null) {
      return prior;
    }
    Value before = prior.isNull() ? planned : prior;
    HandlerResult outcome = HandlerResult.ofState(type.shape(), before, checkpoint);
    operation.reportResult(outcome.problems());
    return outcome.value().isNull() ? prior : type.timeouts().copy(before, outcome.value());
  }
}
