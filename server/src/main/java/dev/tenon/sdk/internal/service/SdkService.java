package dev.tenon.sdk.internal.service;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.sdk.DataSource;
import dev.tenon.sdk.Ephemeral;
import dev.tenon.sdk.Lister;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.internal.binding.Decoder;
import dev.tenon.sdk.internal.binding.EnvironmentSettings;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.sdk.internal.constraint.Deprecations;
import dev.tenon.sdk.internal.declaration.DeclaredType;
import dev.tenon.sdk.internal.declaration.FunctionType;
import dev.tenon.sdk.internal.declaration.ProviderDefinition;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A declared provider as hosts call it. Each instance has a configuration of its own. */
public final class SdkService implements ProviderService, AutoCloseable {
  /** For the calls in which a host says nothing of itself. */
  private static final Context NO_CONTEXT = Context.of(Set.of());

  private final ProviderDefinition definition;
  private final Map<String, String> environment;
  private final Operations operations;
  private final DataAndEphemeralCalls lookups = new DataAndEphemeralCalls();
  private final Set<String> plannedWithoutHooks = ConcurrentHashMap.newKeySet();
  private final Connections connections;

  public SdkService(ProviderDefinition definition, Map<String, String> environment) {
    this.definition = definition;
    this.environment = environment;
    operations = new Operations(definition);
    connections = new Connections(operations);
  }

  public ProviderDefinition definition() {
    return definition;
  }

  @Override
  public CompletableFuture<Reply<ProviderSchema>> schema() {
    return completedFuture(Reply.of(definition.schema()));
  }

  @Override
  public CompletableFuture<List<Diagnostic>> validateProvider(Value config) {
    DeclaredType<?> settings = definition.settings();
    return judge(
        settings(),
        operation -> {
          operation.report(Deprecations.in(settings.shape(), config, settings.name()));
          Validation.admits(
              settings, EnvironmentSettings.pending(settings.shape(), config), operation);
        });
  }

  @Override
  public CompletableFuture<List<Diagnostic>> validate(Requests.Validate request) {
    return judge(
        subject(request.kind(), request.type()),
        operation -> {
          RecordSchema shape = definition.declared(request.kind(), request.type()).shape();
          operation.secrets().watch(shape, request.config());
          operation.report(Validation.ofBlock(definition, request));
        });
  }

  @Override
  public CompletableFuture<List<Diagnostic>> configure(Requests.Configure request) {
    operations.setCoreVersion(request.coreVersion());
    return perform(settings(), "configure", request.context(), call -> connect(request, call));
  }

  private void connect(Requests.Configure request, Operation operation) throws Exception {
    DeclaredType<Provider.ConnectorWithCall<Record, Object>> settings = definition.settings();
    RecordSchema shape = settings.shape();
    Value written = request.config().isNull() ? shape.block().emptyValue() : request.config();
    Value config = EnvironmentSettings.fill(shape, written, environment);
    operation.secrets().watch(shape, config);
    List<Diagnostic> found = settings.check(config);
    operation.report(found.stream().filter(Diagnostic::isError).toList());
    if (operation.hasErrors()) {
      return;
    }
    Connection next = Connection.WAITING;
    if (config.isWhollyKnown()) {
      Record record = (Record) Decoder.decode(shape, config);
      next =
          Connection.sharing(
              settings.factory().apply(config).connect(record, operation), operation.secrets());
    }
    connections.replace(next, operation);
    plannedWithoutHooks.clear();
  }

  @Override
  public CompletableFuture<Reply<Value>> upgradeState(Requests.Upgrade request) {
    return operations.runHere(
        resource(request.type()),
        "upgrade",
        NO_CONTEXT,
        operation -> stored(request.type()).upgrade(request.stored(), operation));
  }

  @Override
  public CompletableFuture<Reply<Value>> upgradeIdentity(Requests.Upgrade request) {
    return operations.runHere(
        resource(request.type()),
        "upgrade",
        NO_CONTEXT,
        operation -> stored(request.type()).upgradeIdentity(request.stored()));
  }

  @Override
  public CompletableFuture<Reply<RemoteObject>> move(Requests.Move request) {
    return operations.start(
        resource(request.targetType()),
        "move",
        NO_CONTEXT,
        operation -> stored(request.targetType()).move(request, operation));
  }

  @Override
  public CompletableFuture<Reply<RemoteObject>> read(Requests.Read request) {
    return operations.start(
        resource(request.type()),
        "read",
        request.context(),
        operation -> reads(request.type()).read(request, operation));
  }

  @Override
  public CompletableFuture<Reply<List<Results.Imported>>> importResource(Requests.Import request) {
    return operations.start(
        resource(request.type()),
        "import",
        request.context(),
        operation -> reads(request.type()).importObject(request, operation));
  }

  /** The first plan of a type makes its handler, which shows whether later ones can block. */
  @Override
  public CompletableFuture<Reply<Results.Planned>> plan(Requests.Plan request) {
    String type = request.type();
    Operation.Work<Results.Planned> work =
        operation -> {
          ResourcePlan plan =
              new ResourcePlan(definition.resource(type), connections.current(), request);
          Results.Planned planned = plan.run(operation);
          if (plan.foundNoHooks()) {
            plannedWithoutHooks.add(type);
          }
          return planned;
        };
    return plannedWithoutHooks.contains(type)
        ? operations.runHere(resource(type), "plan", request.context(), work)
        : operations.start(resource(type), "plan", request.context(), work);
  }

  @Override
  public CompletableFuture<Reply<Results.Applied>> apply(Requests.Apply request) {
    return operations.startChange(
        resource(request.type()),
        "apply",
        request.context(),
        operation ->
            new ResourceApply(definition.resource(request.type()), connections.current(), request)
                .run(operation));
  }

  @Override
  public CompletableFuture<Reply<Value>> readData(Requests.Evaluate request) {
    DeclaredType<DataSource<Record>> source =
        ProviderDefinition.require(
            definition.dataSources(), Kind.DATA_SOURCE.noun(), request.type());
    return operations.start(
        subject(Kind.DATA_SOURCE, request.type()),
        "read",
        request.context(),
        operation ->
            DataAndEphemeralCalls.read(source, connections.current(), request.config(), operation));
  }

  @Override
  public CompletableFuture<Reply<Results.Opened>> open(Requests.Evaluate request) {
    DeclaredType<Ephemeral<Record>> type =
        ProviderDefinition.require(definition.ephemerals(), Kind.EPHEMERAL.noun(), request.type());
    return operations.startChange(
        subject(Kind.EPHEMERAL, request.type()),
        "open",
        request.context(),
        operation -> lookups.open(type, connections.current(), request.config(), operation));
  }

  @Override
  public CompletableFuture<Reply<Results.Renewed>> renew(Requests.Lease request) {
    return operations.startChange(
        subject(Kind.EPHEMERAL, request.type()),
        "renew",
        NO_CONTEXT,
        operation -> lookups.renew(request.privateData(), operation));
  }

  @Override
  public CompletableFuture<List<Diagnostic>> close(Requests.Lease request) {
    return change(
        subject(Kind.EPHEMERAL, request.type()),
        "close",
        NO_CONTEXT,
        call -> lookups.close(request.privateData(), call));
  }

  @Override
  public CompletableFuture<Reply<Value>> call(Requests.Call request) {
    FunctionType function =
        ProviderDefinition.require(definition.functions(), "function", request.function());
    RecordSchema parameters = function.parameters();
    return operations
        .start(
            new Subject(request.function(), () -> parameters, parameters::type),
            "call",
            NO_CONTEXT,
            operation -> FunctionCalls.call(function, request, operation))
        .thenApply(reply -> FunctionCalls.byPosition(function, reply));
  }

  @Override
  public CompletableFuture<List<Diagnostic>> search(
      Requests.Search request, Consumer<Reply<Results.Found>> found) {
    DeclaredType<Lister<Record, Record>> list =
        ProviderDefinition.require(definition.lists(), Kind.LIST.noun(), request.type());
    return perform(
        subject(Kind.LIST, request.type()),
        "list",
        NO_CONTEXT,
        operation -> reads(request.type()).search(list, request, found, operation));
  }

  @Override
  public CompletableFuture<Reply<Value>> planAction(Requests.Evaluate request) {
    ActionInvocation invocation = invocation(request);
    return operations.start(
        subject(Kind.ACTION, request.type()), "plan", request.context(), invocation::plan);
  }

  @Override
  public CompletableFuture<List<Diagnostic>> invokeAction(
      Requests.Evaluate request, Consumer<String> progress) {
    ActionInvocation invocation = invocation(request);
    return change(
        subject(Kind.ACTION, request.type()),
        "invoke",
        request.context(),
        call -> invocation.invoke(progress, call));
  }

  @Override
  public CompletableFuture<List<Diagnostic>> stop() {
    operations.stopAll();
    return completedFuture(List.of());
  }

  /** Stops the calls in flight, and closes what the connector made. */
  @Override
  public void close() {
    connections.close();
  }

  private Subject settings() {
    return Subject.of(definition.name(), definition::settings);
  }

  private Subject resource(String type) {
    return subject(Kind.RESOURCE, type);
  }

  private Subject subject(Kind kind, String type) {
    return Subject.of(type, () -> definition.declared(kind, type));
  }

  private StoredState stored(String type) {
    return new StoredState(definition.resource(type));
  }

  private ResourceReads reads(String type) {
    return new ResourceReads(definition.resource(type), connections.current());
  }

  private ActionInvocation invocation(Requests.Evaluate request) {
    return new ActionInvocation(
        ProviderDefinition.require(definition.actions(), Kind.ACTION.noun(), request.type()),
        connections.current(),
        request.config());
  }

  private CompletableFuture<List<Diagnostic>> judge(Subject subject, Task task) {
    return operations.runHere(subject, "validate", NO_CONTEXT, task).thenApply(Reply::diagnostics);
  }

  private CompletableFuture<List<Diagnostic>> perform(
      Subject subject, String verb, Context context, Task task) {
    return operations.start(subject, verb, context, task).thenApply(Reply::diagnostics);
  }

  private CompletableFuture<List<Diagnostic>> change(
      Subject subject, String verb, Context context, Task task) {
    return operations.startChange(subject, verb, context, task).thenApply(Reply::diagnostics);
  }

  /** Work whose only result is its diagnostics. */
  @FunctionalInterface
  private interface Task extends Operation.Work<Void> {
    void perform(Operation operation) throws Exception;

    @Override
    default @Nullable Void run(Operation operation) throws Exception {
      perform(operation);
      return null;
    }
  }
}
