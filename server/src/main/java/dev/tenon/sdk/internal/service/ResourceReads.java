package dev.tenon.sdk.internal.service;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.sdk.Lister;
import dev.tenon.sdk.ProviderException;
import dev.tenon.sdk.Resource;
import dev.tenon.sdk.internal.binding.Decoder;
import dev.tenon.sdk.internal.binding.MemberTrait;
import dev.tenon.sdk.internal.declaration.DeclaredType;
import dev.tenon.sdk.internal.declaration.ResourceType;
import dev.tenon.sdk.internal.planning.HandlerResult;
import dev.tenon.sdk.internal.planning.OpenProposal;
import dev.tenon.sdk.internal.planning.PlanHabits;
import dev.tenon.sdk.internal.spi.AuthorCode;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out what the service has of one resource type: refresh, import and search. */
record ResourceReads(ResourceType type, Connection connection) {

  @Nullable RemoteObject read(Requests.Read request, Operation operation) throws Exception {
    Value prior = request.prior().value();
    if (prior.isNull()) {
      return request.prior();
    }
    if (connection.mustDoWithout(request.context())) {
      operation.warn(
          "Object not refreshed",
          "The provider's settings are known only after the apply, so this plan cannot show"
              + " changes that were made outside it.");
      return request.prior();
    }
    operation.secrets().watch(type.shape(), prior);
    operation.loadPrivate(PrivateState.decode(request.prior().privateData()));
    type.timeouts().limit("read", prior).ifPresent(operation.cancellation()::limitTo);
    return operation.deferrable(
        request.prior(),
        same -> {
          Resource<Record> resource = connection.handler(type.declared());
          Optional<Record> found =
              resource.read((Record) Decoder.prior(type.shape(), prior), operation);
          if (AuthorCode.result(found, "read").isEmpty()) {
            return RemoteObject.of(type.absent());
          }
          Value value = settled(prior, found.get(), operation);
          learnHabits(resource, value, operation);
          return stored(value, operation);
        });
  }

  /** An object that was imported, moved or made by an older provider has no plan to learn from. */
  private void learnHabits(Resource<Record> resource, Value state, Operation operation) {
    OverriddenMethods abilities = OverriddenMethods.of(resource);
    PlanHabits known = operation.habits();
    Set<String> sets = Set.of();
    if (abilities.plans() && known.sets() == null) {
      Value config = type.shape().without(state, member -> member.has(MemberTrait.COMPUTED));
      OpenProposal unchanged = new OpenProposal(type.shape(), state, config, state);
      try {
        resource.plan(unchanged, new Operation(operation));
      } catch (Exception failure) {
        // It may be for lack of an unstored argument. If not, the real plan will report it.
        Failures.log(failure, "The trial plan of " + type.name(), operation.secrets());
        return;
      }
      sets = unchanged.touched();
    }
    operation.setHabits(abilities.habits(known, sets));
  }

  @Nullable List<Results.Imported> importObject(Requests.Import request, Operation operation)
      throws Exception {
    type.timeouts().limit("read", type.absent()).ifPresent(operation.cancellation()::limitTo);
    RemoteObject placeholder = RemoteObject.of(Value.unknown(type.schema().block().type()));
    RemoteObject object = operation.deferrable(placeholder, same -> find(request, operation));
    return object == null ? null : List.of(new Results.Imported(type.name(), object));
  }

  void search(
      DeclaredType<Lister<Record, Record>> list,
      Requests.Search request,
      Consumer<Reply<Results.Found>> results,
      Operation operation)
      throws Exception {
    if (!Validation.admits(list, request.config(), operation)) {
      return;
    }
    Record filter = (Record) Decoder.decode(list.shape(), request.config());
    try (Stream<Record> objects =
        AuthorCode.result(connection.handler(list).list(filter, operation), "list")) {
      // Unlike its iterator, a stream that is cut short does not read a page ahead in flatMap.
      AuthorCode.run(
          () ->
              objects
                  .limit(request.limit())
                  .map(object -> stored(settled(type.absent(), object, operation), operation))
                  .takeWhile(object -> !operation.hasErrors() && !operation.isCancelled())
                  .forEachOrdered(object -> results.accept(Reply.of(found(object, request)))));
    }
  }

  private Results.Found found(RemoteObject object, Requests.Search request) {
    String name =
        type.identities().members().stream()
            .map(member -> member.in(object.value()))
            .filter(Value::isPresent)
            .map(part -> part.type().equals(Type.STRING) ? part.asString() : part.toString())
            .collect(joining(" "));
    return new Results.Found(
        name, object.identity(), request.includeObjects() ? object.value() : null);
  }

  private RemoteObject find(Requests.Import request, Operation operation) throws Exception {
    Resource<Record> resource = connection.handler(type.declared());
    Value identity = request.identity();
    boolean byId = identity == null || identity.isNull();
    Optional<Record> found =
        byId
            ? resource.importById(request.id(), operation)
            : resource.importByIdentity(requireNonNull(identity), operation);
    if (AuthorCode.result(found, "the import").isEmpty()) {
      String name = byId ? "id " + Quoting.quote(request.id()) : "identity " + identity;
      throw new ProviderException(
          "Cannot import non-existent remote object",
          "There is no " + type.name() + " with the " + name + ".");
    }
    return stored(settled(type.absent(), found.get(), operation), operation);
  }

  private Value settled(Value prior, Record object, Operation operation) {
    HandlerResult outcome = HandlerResult.ofState(type.shape(), prior, object);
    operation.reportResult(outcome.problems());
    return outcome.value().isNull() ? prior : type.timeouts().copy(prior, outcome.value());
  }

  private RemoteObject stored(Value value, Operation operation) {
    return new RemoteObject(value, operation.savePrivate().encode(), type.identities().in(value));
  }
}
