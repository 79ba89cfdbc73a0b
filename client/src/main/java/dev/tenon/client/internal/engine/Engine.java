package dev.tenon.client.internal.engine;

import dev.tenon.client.internal.address.ConfigNode;
import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.variables.GivenValue;
import dev.tenon.client.internal.engine.applying.Applier;
import dev.tenon.client.internal.engine.applying.ChangedFiles;
import dev.tenon.client.internal.engine.eval.EvaluationMode;
import dev.tenon.client.internal.engine.eval.FromStateMode;
import dev.tenon.client.internal.engine.eval.RunFacts;
import dev.tenon.client.internal.engine.graph.BlockSchemas;
import dev.tenon.client.internal.engine.graph.DormantFaults;
import dev.tenon.client.internal.engine.graph.ReferenceGraph;
import dev.tenon.client.internal.engine.instance.Walk;
import dev.tenon.client.internal.engine.instance.WalkFactory;
import dev.tenon.client.internal.engine.instance.WalkRequest;
import dev.tenon.client.internal.engine.pinning.PinningWalk;
import dev.tenon.client.internal.engine.pinning.Pins;
import dev.tenon.client.internal.engine.planning.CheckedConfiguration;
import dev.tenon.client.internal.engine.planning.EarlierRounds;
import dev.tenon.client.internal.engine.planning.Importer;
import dev.tenon.client.internal.engine.planning.MovedState;
import dev.tenon.client.internal.engine.planning.OutlivedProtection;
import dev.tenon.client.internal.engine.planning.PlanInputs;
import dev.tenon.client.internal.engine.planning.Planner;
import dev.tenon.client.internal.engine.providers.ConfiguredSchemas;
import dev.tenon.client.internal.engine.providers.ProviderSchemas;
import dev.tenon.client.internal.engine.schedule.Interruption;
import dev.tenon.client.internal.engine.schedule.Parallelism;
import dev.tenon.client.internal.engine.secrets.CopiesInModules;
import dev.tenon.client.internal.engine.secrets.KnownSecrets;
import dev.tenon.client.internal.engine.secrets.UnstoredSources;
import dev.tenon.client.internal.functions.FunctionContext;
import dev.tenon.client.internal.hcl.Scope;
import dev.tenon.client.internal.host.Providers;
import dev.tenon.client.internal.machine.Done;
import dev.tenon.client.internal.machine.Machine;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanOptions;
import dev.tenon.client.internal.plan.Progress;
import dev.tenon.client.internal.plan.Schemas;
import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.state.StateSink;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Validates, plans and applies one configuration. Each piece of work has diagnostics of its own, so
 * one may follow another's error. One thread at a time may use it.
 */
public final class Engine {
  /**
   * @param startedIn the directory before {@code -chdir}
   */
  public record Settings(
      Workplace place,
      Path startedIn,
      String workspace,
      Parallelism parallelism,
      Machine machine) {}

  private final Configuration configuration;
  private final Settings settings;
  private final ProviderSchemas schemas;
  private final KnownSecrets secrets;
  private final Interruption interruption = new Interruption();
  private final WalkFactory walks;
  private EarlierRounds rounds = new EarlierRounds();
  private final PlannedFiles plannedFiles = new PlannedFiles();
  private @Nullable UnstoredSources unstoredSources;
  private Consumer<RootValues> observer = values -> {};
  private @Nullable StaticAnalysis latestAnalysis;

  public Engine(Configuration configuration, Providers providers, Settings settings) {
    this.configuration = configuration;
    this.settings = settings;
    schemas = new ProviderSchemas(providers);
    secrets = new KnownSecrets(providers);
    walks =
        new WalkFactory(
            configuration,
            schemas,
            secrets,
            this::unstoredSources,
            this::dormantFaults,
            interruption,
            settings.place(),
            settings.machine(),
            settings.parallelism());
    interruption.onRequest(providers::stopAll);
  }

  public Schemas schemas() {
    return schemas;
  }

  /** Saves memory, where no plan will be applied by this engine. */
  public void expectNoApply() {
    walks.answers().keepNone();
  }

  /** Hears of each plan and apply as it starts. The values are to be read after it has ended. */
  public void observe(Consumer<RootValues> listener) {
    observer = listener;
  }

  private Walk startObserved(WalkRequest request, Diagnostics diagnostics) {
    Walk walk = walks.start(request, diagnostics);
    observer.accept(
        new RootValues(
            walk.scopes().root().scope().toShow(new ConfigNode.ModuleStart(ModulePath.ROOT)),
            walk.evaluation().outputs()));
    return walk;
  }

  public List<Diagnostic> validate() {
    return EngineResult.of(
            diagnostics -> {
              analyse(Map.of()).validate(this::startWithoutValues, diagnostics);
              return Done.DONE;
            })
        .diagnostics();
  }

  /**
   * After an error in the walk, the value is the part that was planned, and is marked as errored.
   */
  public EngineResult<Plan> plan(
      State state, PlanOptions options, Map<String, GivenValue> given, Progress progress) {
    rounds = new EarlierRounds();
    return planRound(state, options, now(), given, progress);
  }

  /**
   * Plans what {@code previous} has deferred. This engine must have applied it without an error.
   */
  public EngineResult<Plan> planNextRound(
      State state, Plan previous, Map<String, GivenValue> given, Progress progress) {
    if (previous.deferred().stream().anyMatch(work -> work.deferral().mayBeFromProvider())) {
      walks.retireProcesses();
    }
    return planRound(state, previous.options(), previous.timestamp(), given, progress);
  }

  private EngineResult<Plan> planRound(
      State state,
      PlanOptions options,
      Instant timestamp,
      Map<String, GivenValue> given,
      Progress progress) {
    return interruptible(
        diagnostics -> {
          PlanVariables variables = admit(given);
          MovedState start = new MovedState(configuration, state, diagnostics);
          StaticAnalysis analysis = analyse(start.objects());
          CheckedConfiguration checked =
              analysis.checkToPlan(this::startWithoutValues, diagnostics);
          PlanInputs inputs =
              new PlanInputs(options, variables.recorded(), variables.withheld(), timestamp);
          Plan plan =
              new Planner(checked, start, inputs, rounds, diagnostics)
                  .plan(
                      planWalks(checked, start, inputs.timestamp(), given, progress, diagnostics));
          diagnostics.addAll(CopiesInModules.warnings(configuration, plan, secrets));
          OutlivedProtection.check(plan, configuration, options.enforceProtection())
              .ifPresent(diagnostics::add);
          if (!plan.isComplete() && !plan.errored()) {
            analysis.validateDeferred(plan.deferred(), this::startWithoutValues, diagnostics);
          }
          return diagnostics.hasErrors() ? plan.asErrored() : plan;
        });
  }

  /**
   * Runs the plan's steps. Whatever was done, even if it fails, is in the state that is stored and
   * returned.
   *
   * @param stored what the sink holds now
   */
  public EngineResult<State> apply(
      Plan plan, State stored, Map<String, GivenValue> given, StateSink sink, Progress progress) {
    Runnable release = interruption.onRequest(sink::hurry);
    try {
      return interruptible(
          diagnostics -> {
            RunFacts facts = facts(true, admit(given).toApply(plan, diagnostics));
            FunctionContext functions = FunctionContext.forApply(directory(), plan.timestamp());
            Map<ObjectAddress, StoredObject> objects = plan.priorState().objects();
            ChangedFiles files = new ChangedFiles(plannedFiles.reads(), functions);
            return new Applier(configuration, plan, rounds, files, progress, diagnostics)
                .apply(
                    stored,
                    sink,
                    settings.machine().random(),
                    mode ->
                        startObserved(
                            new WalkRequest(
                                mode, functions, facts, objects, provider -> false, progress),
                            diagnostics));
          });
    } finally {
      release.run();
    }
  }

  /** The value is the state with the object, for the caller to store. */
  public EngineResult<State> importObject(
      State state,
      ResourceInstance address,
      String id,
      Map<String, GivenValue> given,
      Progress progress) {
    return interruptible(
        diagnostics -> {
          admit(given);
          MovedState start = new MovedState(configuration, state, diagnostics);
          CheckedConfiguration checked =
              analyse(start.objects()).checkToPlan(this::startWithoutValues, diagnostics);
          return new Importer(checked, start, address, diagnostics)
              .run(id, planWalks(checked, start, now(), given, progress, diagnostics));
        });
  }

  /** The root module's names, with resources as state has them. */
  public EngineResult<Scope> inspect(State state, Map<String, GivenValue> given) {
    return EngineResult.of(
        diagnostics -> {
          admit(given);
          ReferenceGraph graph = analyse(Map.of()).soundGraph(diagnostics);
          Diagnostics problems = new Diagnostics();
          WalkRequest request =
              new WalkRequest(
                  FromStateMode.INSTANCE,
                  FunctionContext.forConsole(directory()),
                  facts(false, given),
                  state.objects(),
                  provider -> false,
                  Progress.SILENT);
          Scope scope =
              new ConsoleWalk(configuration, state, walks.start(request, problems)).run(graph);
          problems.list().forEach(found -> diagnostics.add(found.asWarning()));
          return scope;
        });
  }

  /** The resources and their dependencies, in Graphviz's language. */
  public EngineResult<String> graph() {
    return EngineResult.of(diagnostics -> analyse(Map.of()).soundGraph(diagnostics).toDot());
  }

  /** May be called from any thread. The engine does no more work after it. */
  public void interrupt() {
    interruption.request();
  }

  /** The diagnostic without any unstored value that this engine has seen. */
  public Diagnostic scrub(Diagnostic diagnostic) {
    return secrets.scrub(diagnostic);
  }

  public PlanFiles planFiles() {
    return new PlanFiles(configuration, schemas, unstoredSources(), plannedFiles, this::pin);
  }

  private Pins pin(Plan plan, Map<String, GivenValue> given, Diagnostics problems) {
    if (!configuration.usesNoStore()) {
      return new Pins();
    }
    Map<ObjectAddress, StoredObject> objects = plan.priorState().objects();
    Walk walk =
        walks.start(
            new WalkRequest(
                FromStateMode.INSTANCE,
                FunctionContext.forPlan(directory(), plan.timestamp()),
                facts(false, admit(given).toApply(plan, new Diagnostics())),
                objects,
                provider -> false,
                Progress.SILENT),
            problems);
    return new PinningWalk(configuration, blockSchemas(), unstoredSources(), plan, walk)
        .run(analyse(objects).soundGraph(new Diagnostics()));
  }

  private <T> EngineResult<T> interruptible(Function<Diagnostics, T> work) {
    return EngineResult.of(
        diagnostics -> {
          T result = work.apply(diagnostics);
          if (interruption.isRequested()) {
            diagnostics.add(
                Diagnostic.error(
                    "Interrupted",
                    "The run was stopped before it had finished. All that it had done is in the state."));
          }
          return result;
        });
  }

  private Function<EvaluationMode, Walk> planWalks(
      CheckedConfiguration checked,
      MovedState start,
      Instant timestamp,
      Map<String, GivenValue> given,
      Progress progress,
      Diagnostics diagnostics) {
    walks.answers().forget();
    FunctionContext functions = FunctionContext.forPlan(directory(), timestamp);
    plannedFiles.follow(functions.reads());
    Predicate<ProviderAddress> outlivesPlan =
        provider -> !checked.graph().followsResources(provider);
    return mode ->
        startObserved(
            new WalkRequest(
                mode, functions, facts(false, given), start.objects(), outlivesPlan, progress),
            diagnostics);
  }

  private Walk startWithoutValues(EvaluationMode mode, Diagnostics diagnostics) {
    return walks.start(
        new WalkRequest(
            mode,
            FunctionContext.forValidate(directory()),
            facts(false, Map.of()),
            Map.of(),
            provider -> false,
            Progress.SILENT),
        diagnostics);
  }

  private RunFacts facts(boolean applying, Map<String, GivenValue> given) {
    return new RunFacts(settings.startedIn(), settings.workspace(), applying, given);
  }

  private StaticAnalysis analyse(Map<ObjectAddress, StoredObject> stored) {
    unstoredSources();
    latestAnalysis = new StaticAnalysis(configuration, schemas, stored);
    return latestAnalysis;
  }

  /** They do not depend on the state, so any analysis has them. */
  private DormantFaults dormantFaults() {
    return (latestAnalysis == null ? analyse(Map.of()) : latestAnalysis).dormantFaults();
  }

  /** Also keeps those that are secret out of every message. */
  private PlanVariables admit(Map<String, GivenValue> given) {
    PlanVariables variables =
        new PlanVariables(configuration.root().variables(), given, unstoredSources());
    variables.conceal(secrets);
    return variables;
  }

  /** Finding them also keeps their text out of every message. */
  private UnstoredSources unstoredSources() {
    if (unstoredSources == null) {
      unstoredSources = UnstoredSources.of(configuration, blockSchemas());
    }
    return unstoredSources;
  }

  private BlockSchemas blockSchemas() {
    return new ConfiguredSchemas(configuration, schemas, new Diagnostics());
  }

  private Path directory() {
    return settings.place().directory();
  }

  private Instant now() {
    return settings.machine().now().truncatedTo(ChronoUnit.SECONDS);
  }
}
