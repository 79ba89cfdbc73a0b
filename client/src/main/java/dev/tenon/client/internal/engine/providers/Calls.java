package dev.tenon.client.internal.engine.providers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.engine.schedule.Done;
import dev.tenon.client.internal.engine.schedule.Futures;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.lifecycle.LegacyValues;
import dev.tenon.proto.internal.lifecycle.ProposedState;
import dev.tenon.proto.internal.lifecycle.ResultConsistency;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.Expansion;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderCapability;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.RawState;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The protocol's calls, for one object. Marks come off on the way out; results come back on the
 * event loop, and errors as failures that have their place in the configuration.
 */
public record Calls(Subject subject, ProviderService service, Wiring wiring) {
  public Calls about(Subject other) {
    return new Calls(other, service, wiring);
  }

  /** An apply that follows its plan need not ask again about a value that has not changed. */
  public CompletableFuture<Done> validateIfNew(Value config, Expansion expansion) {
    return wiring.processes().repeatsValidation(service, subject.address(), config)
        ? Futures.done()
        : validate(config, expansion);
  }

  public CompletableFuture<Done> validate(Value config, Expansion expansion) {
    Kind kind = ProviderSchemas.kindOf(subject.instance().resource().mode());
    return told(
        service.validate(
            new Requests.Validate(
                kind, subject.type(), out(config), expansion, subject.context())));
  }

  /** The stored object in today's form. {@code previous} is the address that it was stored at. */
  public CompletableFuture<RemoteObject> upgrade(StoredObject stored, ResourceInstance previous) {
    Map<String, String> flat = stored.attributes().flat();
    RawState attributes =
        new RawState(
            stored.schemaVersion(),
            Bytes.utf8(stored.attributes().json()),
            flat == null ? Map.of() : flat);
    StoredObject.Identity identity = stored.identity();
    RawState rawIdentity =
        identity == null
            ? null
            : RawState.ofJson(identity.schemaVersion(), identity.json().getBytes(UTF_8));
    String sourceType = previous.resource().type();
    if (!sourceType.equals(subject.type())) {
      if (!subject.providerSchema().has(ProviderCapability.MOVE_STATE)) {
        throw error(
            "Unsupported move across resource types",
            "The provider cannot turn a " + sourceType + " into a " + subject.type() + ".");
      }
      return answered(
              service.move(
                  new Requests.Move(
                      stored.provider().source().toString(),
                      sourceType,
                      attributes,
                      Bytes.of(stored.privateData()),
                      rawIdentity,
                      subject.type())))
          .thenApply(this::existing);
    }
    if (stored.schemaVersion() > subject.schema().version()) {
      throw error(
          "Resource instance managed by newer provider version",
          "The state of "
              + subject.address()
              + " was written by a newer version of its provider. Upgrade the provider.");
    }
    return answered(service.upgradeState(new Requests.Upgrade(subject.type(), attributes)))
        .thenApply(value -> existing(subject.remote(value, stored)))
        .thenCompose(
            object -> {
              boolean outdated =
                  rawIdentity != null
                      && object.identity() == null
                      && subject.providerSchema().identity(subject.type()) != null;
              return !outdated
                  ? completedFuture(object)
                  : answered(
                          service.upgradeIdentity(
                              new Requests.Upgrade(subject.type(), requireNonNull(rawIdentity))))
                      .thenApply(
                          upgraded ->
                              new RemoteObject(object.value(), object.privateData(), upgraded));
            });
  }

  /** The value is null if the object is gone. */
  public CompletableFuture<RemoteObject> read(RemoteObject prior) {
    return answered(
            service.read(
                new Requests.Read(
                    subject.type(), prior.withValue(out(prior.value())), subject.context())))
        .thenApply(found -> found.value().isNull() ? found : existing(found));
  }

  public CompletableFuture<Results.Planned> plan(RemoteObject prior, Value config) {
    Value priorValue = out(prior.value());
    Value bare = out(config);
    Value proposed = ProposedState.of(subject.schema().block(), priorValue, bare);
    return answered(
        service.plan(
            new Requests.Plan(
                subject.type(), prior.withValue(priorValue), proposed, bare, subject.context())));
  }

  /** Never fails, since there may be an object to save beside an error. */
  public CompletableFuture<Reply<Results.Applied>> apply(
      Value prior, RemoteObject planned, Value config) {
    return wiring
        .loop()
        .adopt(
            service.apply(
                new Requests.Apply(
                    subject.type(),
                    out(prior),
                    planned.withValue(out(planned.value())),
                    out(config),
                    subject.context())));
  }

  /** Finds an object and reads it. */
  public CompletableFuture<RemoteObject> importObject(String id, @Nullable Value identity) {
    return answered(
            service.importResource(
                new Requests.Import(subject.type(), id, identity, subject.context())))
        .thenCompose(
            all -> {
              List<Results.Imported> ofType =
                  all.stream().filter(one -> one.type().equals(subject.type())).toList();
              if (ofType.size() != 1) {
                throw error(
                    "Import did not find one object",
                    "The provider found "
                        + ofType.size()
                        + " objects of type "
                        + subject.type()
                        + " for this import.");
              }
              RemoteObject stub = ofType.get(0).object();
              return stub.value().isNull() ? completedFuture(stub) : read(stub);
            })
        .thenApply(
            found -> {
              if (found.value().isNull()) {
                throw error(
                    "Cannot import non-existent remote object",
                    "The provider found no such object for "
                        + subject.address()
                        + ". Check the ID, and the provider's region or endpoint.");
              }
              return found;
            });
  }

  public CompletableFuture<Value> readData(Value config) {
    return answered(
            service.readData(new Requests.Evaluate(subject.type(), out(config), subject.context())))
        .thenApply(this::settled);
  }

  public CompletableFuture<Results.Opened> open(Value config) {
    return answered(
            service.open(new Requests.Evaluate(subject.type(), out(config), subject.context())))
        .thenApply(
            opened ->
                new Results.Opened(
                    settled(opened.value()), opened.privateData(), opened.renewAt()));
  }

  public CompletableFuture<Results.Renewed> renew(Bytes privateData) {
    return answered(service.renew(new Requests.Lease(subject.type(), privateData)));
  }

  public CompletableFuture<Done> close(Bytes privateData) {
    return told(service.close(new Requests.Lease(subject.type(), privateData)));
  }

  private Value out(Value value) {
    if (!value.containsMarks()) {
      return value;
    }
    wiring.secrets().notice(value);
    return Marks.strip(value);
  }

  private RemoteObject existing(RemoteObject object) {
    return object.withValue(
        LegacyValues.normalize(subject.schema().block(), settled(object.value())));
  }

  private Value settled(Value object) {
    if (object.isNull()) {
      throw subject
          .blame("Provider produced null object", List.of("the object is null"))
          .exception();
    }
    if (!object.isWhollyKnown()) {
      throw subject
          .blame(
              "Provider produced invalid object",
              ResultConsistency.unknownPaths(object).stream()
                  .map(path -> path + " is unknown")
                  .toList())
          .exception();
    }
    return object;
  }

  private CompletableFuture<Done> told(CompletableFuture<List<Diagnostic>> call) {
    return wiring
        .loop()
        .adopt(call)
        .thenApply(
            found -> {
              wiring.report(subject.place(found));
              return Done.DONE;
            });
  }

  private <T> CompletableFuture<T> answered(CompletableFuture<Reply<T>> call) {
    return wiring
        .loop()
        .adopt(call)
        .thenApply(
            reply -> {
              wiring.report(subject.place(reply.diagnostics()));
              if (reply.deferral() != null) {
                throw subject
                    .blame(
                        "Provider deferred its work", List.of("it was not told that it may defer"))
                    .exception();
              }
              return reply.orThrow();
            });
  }

  private DiagnosticException error(String summary, String detail) {
    return subject.place(Diagnostic.error(summary, detail)).exception();
  }
}
