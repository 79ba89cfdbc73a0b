package dev.tenon.client.internal.engine.objects;

import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.engine.eval.RepetitionItem;
import dev.tenon.client.internal.engine.secrets.UnstoredParts;
import dev.tenon.client.internal.lifecycle.LifecycleDriver;
import dev.tenon.client.internal.lifecycle.LogHold;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Mark;
import dev.tenon.value.Value;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Drives the lifecycle of one object for the engine, and knows which of its parts go unstored. */
class ObjectDriver implements LifecycleDriver {
  private final ResourceObject object;
  private final @Nullable Value meta;
  private final ObjectServices services;
  private UnstoredParts unstored;
  private boolean reusesPlan;

  /** {@code meta} is the module's {@code provider_meta} for the object's provider. */
  ObjectDriver(ResourceObject object, @Nullable Value meta, ObjectServices services) {
    this.object = object;
    this.meta = meta;
    this.services = services;
    this.unstored = object.unstored();
  }

  static ObjectDriver unconfigured(
      ResourceObject object, @Nullable Value meta, ObjectServices services) {
    return new ObjectDriver(object, meta, services) {
      @Override
      public <T> CompletableFuture<T> ask(Function<ProviderService, CompletableFuture<T>> call) {
        return services.connections().askUnconfigured(object.provider().source(), call);
      }
    };
  }

  static ObjectDriver quiet(ResourceObject object, @Nullable Value meta, ObjectServices services) {
    return new ObjectDriver(object, meta, services) {
      @Override
      public void warn(List<Diagnostic> warnings) {}
    };
  }

  UnstoredParts unstored() {
    return unstored;
  }

  /** Takes account of what state lists as unstored. */
  void remember(Value prior, StoredObject stored) {
    unstored = unstored.since(prior, services.gaps().listedFor(object, prior, stored));
  }

  void change(UnaryOperator<UnstoredParts> how) {
    unstored = how.apply(unstored);
  }

  void reusePlan() {
    reusesPlan = true;
  }

  @Override
  public CompletableFuture<Reply<Results.Planned>> plan(
      ProviderService provider,
      Requests.Plan request,
      Supplier<CompletableFuture<Reply<Results.Planned>>> call) {
    return services
        .processes()
        .answers()
        .plan(provider, object.address(), request, reusesPlan, call);
  }

  @Override
  public String label() {
    return object.address().toString();
  }

  @Override
  public Context context() {
    InstanceKey key = object.instance().key();
    return new Context(
        services.connections().context().host(),
        key.equals(InstanceKey.NONE) ? null : RepetitionItem.of(key).keyValue(),
        unstored.wirePaths(),
        meta,
        object.instance().isManaged() ? "" : object.instance().toString());
  }

  @Override
  public <T> CompletableFuture<T> ask(Function<ProviderService, CompletableFuture<T>> call) {
    return services.connections().ask(object.provider(), object.instance(), call);
  }

  @Override
  public List<Diagnostic> place(List<Diagnostic> found) {
    return object.place(found);
  }

  @Override
  public void warn(List<Diagnostic> warnings) {
    services.diagnostics().addAll(warnings);
  }

  @Override
  public void conceal(Value value) {
    services.secrets().notice(value);
  }

  @Override
  public Runnable holdLog() {
    boolean allStored = unstored.patterns().isEmpty() && object.type().kind() != Kind.EPHEMERAL;
    return services.secrets().holdLog(allStored ? LogHold.BRIEF : LogHold.UNTIL_REPLY);
  }

  @Override
  public Value marked(Value result, Value origin) {
    return unstored.mark(Marks.at(result, Marks.paths(origin, Marks::isSensitive), Mark.SENSITIVE));
  }

  @Override
  public Value comparable(Value marked) {
    return UnstoredParts.hide(marked);
  }
}
