package dev.tenon.client.internal.engine.instance;

import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.engine.eval.ConfigEvaluation;
import dev.tenon.client.internal.engine.eval.EvaluationMode;
import dev.tenon.client.internal.engine.eval.FunctionTable;
import dev.tenon.client.internal.engine.eval.ModuleScopes;
import dev.tenon.client.internal.engine.eval.Reevaluation;
import dev.tenon.client.internal.engine.eval.Repetitions;
import dev.tenon.client.internal.engine.graph.DormantFaults;
import dev.tenon.client.internal.engine.objects.NoStoreWarnings;
import dev.tenon.client.internal.engine.objects.ObjectServices;
import dev.tenon.client.internal.engine.objects.ResourceObjects;
import dev.tenon.client.internal.engine.objects.UnlistedGaps;
import dev.tenon.client.internal.engine.providers.ConfiguredSchemas;
import dev.tenon.client.internal.engine.providers.FunctionCalls;
import dev.tenon.client.internal.engine.providers.PlanAnswers;
import dev.tenon.client.internal.engine.providers.ProviderChoice;
import dev.tenon.client.internal.engine.providers.ProviderConfigs;
import dev.tenon.client.internal.engine.providers.ProviderConnections;
import dev.tenon.client.internal.engine.providers.ProviderFunctions;
import dev.tenon.client.internal.engine.providers.ProviderProcesses;
import dev.tenon.client.internal.engine.providers.ProviderSchemas;
import dev.tenon.client.internal.engine.providers.StoredProviders;
import dev.tenon.client.internal.engine.schedule.EventLoop;
import dev.tenon.client.internal.engine.schedule.Interruption;
import dev.tenon.client.internal.engine.schedule.Parallelism;
import dev.tenon.client.internal.engine.schedule.Scheduler;
import dev.tenon.client.internal.engine.secrets.KnownSecrets;
import dev.tenon.client.internal.engine.secrets.UnstoredSources;
import dev.tenon.client.internal.functions.StandardFunctions;
import dev.tenon.client.internal.machine.Machine;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import java.util.function.Supplier;

/** Puts walks together, from what lasts as long as the engine. */
public final class WalkFactory {
  private final Configuration configuration;
  private final ProviderSchemas schemas;
  private final ProviderProcesses processes;
  private final KnownSecrets secrets;
  private final Supplier<UnstoredSources> sources;
  private final Supplier<DormantFaults> dormantFaults;
  private final Interruption interruption;
  private final Workplace place;
  private final Machine machine;
  private final Parallelism parallelism;

  public WalkFactory(
      Configuration configuration,
      ProviderSchemas schemas,
      KnownSecrets secrets,
      Supplier<UnstoredSources> sources,
      Supplier<DormantFaults> dormantFaults,
      Interruption interruption,
      Workplace place,
      Machine machine,
      Parallelism parallelism) {
    this.configuration = configuration;
    this.schemas = schemas;
    this.processes = new ProviderProcesses(schemas.providers(), machine);
    this.secrets = secrets;
    this.sources = sources;
    this.dormantFaults = dormantFaults;
    this.interruption = interruption;
    this.place = place;
    this.machine = machine;
    this.parallelism = parallelism;
  }

  public PlanAnswers answers() {
    return processes.answers();
  }

  /** The next walk launches its own, since one may have cached what it did not find. */
  public void retireProcesses() {
    processes.retire();
  }

  public Walk start(WalkRequest request, Diagnostics diagnostics) {
    EvaluationMode mode = request.mode();
    EventLoop loop = new EventLoop(machine, interruption::request);
    Scheduler scheduler = new Scheduler(loop, parallelism, diagnostics, interruption::isRequested);
    Reevaluation reevaluation = new Reevaluation(loop);
    ModuleScopes scopes = new ModuleScopes();
    Repetitions repetitions = new Repetitions(mode, reevaluation, diagnostics);
    StoredProviders stored = new StoredProviders(request.stored());

    ProviderConfigs configs =
        new ProviderConfigs(
            configuration, schemas, stored, scopes, repetitions, reevaluation, diagnostics);
    ProviderConnections connections =
        new ProviderConnections(
            configs, processes, request.outlivesWalk(), mode, loop, secrets, diagnostics);
    FunctionTable functions =
        new ProviderFunctions(
            new StandardFunctions(request.functions()),
            schemas.providers(),
            new ProviderChoice(configuration),
            scopes,
            mode,
            new FunctionCalls(connections, diagnostics),
            reevaluation);
    ConfigEvaluation evaluation =
        new ConfigEvaluation(
            configuration,
            mode,
            request.facts(),
            functions,
            sources.get()::isSecret,
            dormantFaults.get(),
            scopes,
            repetitions,
            reevaluation,
            scheduler,
            diagnostics);

    ObjectServices services =
        new ObjectServices(
            connections,
            processes,
            secrets,
            sources.get(),
            new UnlistedGaps(configuration, sources.get(), request.stored()),
            new NoStoreWarnings(
                configuration,
                new ConfiguredSchemas(configuration, schemas, new Diagnostics()),
                sources.get(),
                diagnostics),
            diagnostics);
    ResourceObjects objects =
        new ResourceObjects(
            configuration, schemas, stored, request.stored(), evaluation::detached, services);
    InstancePreparer preparer =
        new InstancePreparer(objects, evaluation.conditions(), reevaluation, diagnostics);
    WorkReporter reporter = new WorkReporter(request.progress());
    return new Walk(
        loop,
        scheduler,
        scopes,
        repetitions,
        reevaluation,
        evaluation,
        connections,
        objects,
        new BlockExpander(scopes, repetitions, evaluation.conditions(), scheduler),
        preparer,
        new DataReader(reporter, diagnostics),
        new EphemeralLeases(preparer, reporter, loop, scheduler),
        new ProvisionerRunner(
            place, interruption, loop, reevaluation, secrets, request.progress(), diagnostics),
        reporter);
  }
}
