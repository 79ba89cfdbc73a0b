package dev.tenon.client.internal.engine.objects;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import dev.tenon.client.internal.config.PathPattern;
import dev.tenon.client.internal.config.paths.IgnoredChanges;
import dev.tenon.client.internal.engine.eval.GoneValues;
import dev.tenon.client.internal.engine.secrets.NamedPart;
import dev.tenon.client.internal.engine.secrets.UnstoredParts;
import dev.tenon.client.internal.lifecycle.ApplyResult;
import dev.tenon.client.internal.lifecycle.ObjectLifecycle;
import dev.tenon.client.internal.lifecycle.Proposal;
import dev.tenon.client.internal.lifecycle.UpdateHints;
import dev.tenon.client.internal.machine.Done;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.lifecycle.ResultConsistency;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.Expansion;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Value;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/**
 * The lifecycle of one object under its arguments, with {@code no_store} as a layer around it. The
 * provider gets what it needs of the unstored parts, and they come back real but marked, so
 * whatever stores or prints a value can null them.
 */
public final class NoStoreLifecycle {
  private final ResourceObject object;
  private final Value config;
  private final ObjectDriver driver;
  private final ObjectLifecycle inner;
  private final ObjectServices services;
  private final ObjectReads reads;

  /** What the provider needs of the configuration to carry out the last proposal. */
  private Value needed;

  /** An update, and the unstored arguments that it sends again. */
  public record Update(Proposal proposal, List<PathPattern> resent) {}

  NoStoreLifecycle(
      ResourceObject object, Value config, ObjectDriver driver, ObjectServices services) {
    this.object = object;
    this.config = config;
    this.driver = driver;
    this.inner = new ObjectLifecycle(object.type(), driver);
    this.services = services;
    this.needed = config;
    this.reads = new ObjectReads(object, config, driver, inner, services);
  }

  public ResourceObject object() {
    return object;
  }

  public ObjectReads reads() {
    return reads;
  }

  public ReferableValues references() {
    return new ReferableValues(object.instance(), unstored(), config);
  }

  public ShownChanges shown() {
    return new ShownChanges(object, unstored(), config);
  }

  public NoStoreReview review() {
    return new NoStoreReview(object, unstored(), config, services);
  }

  public boolean hasUnstoredParts() {
    return !unstored().patterns().isEmpty();
  }

  public boolean isConfigKnown() {
    return config.isWhollyKnown();
  }

  /** Succeeds once the provider is configured. */
  public CompletableFuture<ProviderService> connect() {
    return services.connections().to(object.provider());
  }

  public CompletableFuture<Done> validate(Expansion expansion) {
    return connect()
        .thenCompose(
            service ->
                services
                    .processes()
                    .answers()
                    .validate(
                        service,
                        object.address(),
                        config,
                        () -> inner.validate(config, expansion)));
  }

  /** At apply, says that nothing which the object depends on has been changed since the plan. */
  public void reusePlan() {
    driver.reusePlan();
  }

  public CompletableFuture<Proposal> planCreate(Bytes privateData) {
    driver.change(UnstoredParts::ofSuccessor);
    needed = config;
    refuseGone();
    return inner.planCreate(config, privateData);
  }

  /** Whether the configuration gives a value to something that a pattern names. */
  public boolean sets(PathPattern pattern) {
    return unstored().isSet(config, pattern);
  }

  /** The unstored arguments that could be sent again, and that are made from such a part. */
  public List<PathPattern> madeFrom(Predicate<NamedPart> source) {
    return object.lifecycle().noStore().stream()
        .filter(pattern -> sets(pattern) && !unstored().isIgnored(pattern))
        .filter(pattern -> unstored().at(config, pattern).noneMatch(GoneValues::holdsOne))
        .filter(
            pattern ->
                services.sources().contentOf(pattern, object.instance().config()).stream()
                    .anyMatch(source))
        .toList();
  }

  /** {@code asked} are the unstored arguments that the user wants sent again. */
  public CompletableFuture<Update> planUpdate(RemoteObject prior, List<PathPattern> asked) {
    UnstoredUpdate least = new UnstoredUpdate(unstored(), prior.value(), config, asked);
    driver.change(parts -> parts.holding(least.unstorable(reads.wasRead())));
    UnstoredUpdate update = least.alsoResending(least.outdated(services.takesFromResource(object)));
    // State is to say what the service has, unless it would take a new object to make sure.
    UnstoredUpdate thorough = update.alsoResending(update.unconfirmed());
    return propose(prior, thorough)
        .thenCompose(
            found ->
                found.proposal().replacePaths().isEmpty() || update.unconfirmed().isEmpty()
                    ? completedFuture(found)
                    : propose(prior, update));
  }

  /** At apply, where the plan has settled what is sent again and what is stored. */
  public CompletableFuture<Proposal> planUpdateAgain(RemoteObject prior, ResourceChange change) {
    Value after = change.after();
    driver.change(
        parts ->
            parts.holding(
                parts.released().stream()
                    .filter(pattern -> parts.isUnstoredIn(after, pattern))
                    .toList()));
    List<PathPattern> resent =
        unstored().patterns().stream()
            .filter(
                pattern ->
                    !Collections.disjoint(unstored().paths(after, pattern), change.resentPaths()))
            .toList();
    return propose(prior, new UnstoredUpdate(unstored(), prior.value(), config, resent))
        .thenApply(Update::proposal);
  }

  private CompletableFuture<Update> propose(RemoteObject prior, UnstoredUpdate update) {
    needed = update.wanted();
    Value sent = update.priorToSend(needed);
    UpdateHints hints =
        new UpdateHints(
            update.resent().stream().map(PathPattern::rootName).collect(toSet()),
            planned ->
                IgnoredChanges.applyToPlan(
                    Marks.strip(sent), planned, object.type().block(), object.lifecycle()));
    return inner
        .planUpdate(prior.withValue(sent), update.configToSend(needed), hints)
        .thenApply(
            proposal -> {
              if (proposal.changes()) {
                refuseGone(proposal.replacePaths().isEmpty() ? update.worthIgnoring() : List.of());
              }
              return new Update(proposal, update.resent());
            });
  }

  /** Whether storing a planned object would change which of its parts state has. */
  public boolean changesWhatIsStored(Value planned) {
    return unstored().changeWith(planned);
  }

  public CompletableFuture<Proposal> planDelete(RemoteObject prior) {
    return inner.planDelete(prior.withValue(UnstoredParts.hide(prior.value())));
  }

  /** Throws unless all that a proposal would send is known. */
  public void requireWhole() {
    refuseGone();
    if (!needed.isWhollyKnown()) {
      throw object
          .place(
              Diagnostic.error(
                  "Configuration contains unknown value",
                  object.address()
                      + "."
                      + ResultConsistency.unknownPaths(needed).get(0)
                      + " depends on an object that this run leaves out and that does not exist yet."))
          .exception();
    }
  }

  public CompletableFuture<ApplyResult> apply(Proposal proposal) {
    requireWhole();
    return inner
        .apply(proposal)
        .thenApply(
            result -> {
              if (result.object() != null) {
                services.warnings().copies(object, config, result.object());
              }
              return result;
            });
  }

  /** Destroys the old object of a change. */
  public CompletableFuture<ApplyResult> delete(ResourceChange change, StoredObject planned) {
    driver.remember(change.before(), planned);
    RemoteObject old = object.remote(change.before(), planned);
    Bytes privateData =
        change.action() == Action.DELETE ? Bytes.of(change.privateData()) : old.privateData();
    return inner
        .apply(Proposal.toDelete(new RemoteObject(old.value(), privateData, old.identity())))
        .thenApply(
            result ->
                result.object() == null
                    ? result
                    : new ApplyResult(
                        result.object().withValue(unstored().markPrior(result.object().value())),
                        result.diagnostics()));
  }

  public CompletableFuture<Value> readData() {
    requireWhole();
    return inner.readData(config);
  }

  /** What is known of a data source or an ephemeral resource that cannot be asked yet. */
  public Value unread() {
    refuseGone();
    return inner.unread(config);
  }

  public CompletableFuture<Results.Opened> open() {
    requireWhole();
    return inner.open(config);
  }

  public CompletableFuture<Results.Renewed> renew(Bytes privateData) {
    return inner.renew(privateData);
  }

  public CompletableFuture<Done> close(Bytes privateData) {
    return inner.close(privateData);
  }

  private UnstoredParts unstored() {
    return driver.unstored();
  }

  private void refuseGone() {
    refuseGone(List.of());
  }

  private void refuseGone(List<PathPattern> worthIgnoring) {
    String advice =
        worthIgnoring.isEmpty()
            ? ""
            : "To update the other arguments without it, add ignore_changes = "
                + worthIgnoring
                + " to the lifecycle block. ";
    GoneValues.refuse(
        needed, object.address(), object.range(), gone -> advice + GoneValues.howToRenew(gone));
  }
}
