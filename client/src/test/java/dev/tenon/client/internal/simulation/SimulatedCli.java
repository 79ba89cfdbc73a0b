package dev.tenon.client.internal.simulation;

import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.Sources;
import dev.tenon.client.internal.config.load.ConfigurationLoader;
import dev.tenon.client.internal.config.variables.GivenValue;
import dev.tenon.client.internal.engine.Engine;
import dev.tenon.client.internal.engine.EngineResult;
import dev.tenon.client.internal.engine.schedule.Parallelism;
import dev.tenon.client.internal.host.Providers;
import dev.tenon.client.internal.json.PlanJson;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanOptions;
import dev.tenon.client.internal.plan.Progress;
import dev.tenon.client.internal.plan.file.SavedPlan;
import dev.tenon.client.internal.simulation.model.Dice;
import dev.tenon.client.internal.simulation.model.Feature;
import dev.tenon.client.internal.simulation.world.Fault;
import dev.tenon.client.internal.simulation.world.ProcessLog;
import dev.tenon.client.internal.simulation.world.SimulatedProcess;
import dev.tenon.client.internal.simulation.world.World;
import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.state.StateCodec;
import dev.tenon.client.internal.state.StateSink;
import dev.tenon.client.internal.state.StateStore;
import dev.tenon.client.internal.state.StateWriter;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The real engine and store in one simulated process, put together as a command does it. */
final class SimulatedCli {
  final SimulatedProcess process;
  Providers providers;
  Map<String, GivenValue> given = Map.of();

  private final World world;
  private final Sabotage sabotage;
  private final Dice dice;
  private final Map<String, String> environment;
  private final StateCodec codec;
  private @Nullable StateStore store;
  private @Nullable Configuration configuration;
  private @Nullable Engine engine;

  SimulatedCli(World world, Sabotage sabotage, Dice dice, Set<Fault> faults) {
    this.process = new SimulatedProcess(world, dice, faults);
    this.providers = process.providers;
    this.world = world;
    this.sabotage = sabotage;
    this.dice = dice;
    this.environment = sabotage.environment(world.environment());
    this.codec = world.codec(environment, process.machine.random());
  }

  void arm(Set<Fault> faults, int span) {
    process.weather.arm(faults, span, () -> engine.interrupt());
  }

  Optional<EngineResult<Boolean>> validate(Sources sources) {
    return run(() -> new EngineResult<>(true, engine(sources).validate()));
  }

  Optional<EngineResult<Plan>> plan(Sources sources, PlanOptions options) {
    return run(
        () ->
            engine(sources)
                .plan(
                    sabotage.stateToPlan(store().read()),
                    sabotage.options(options),
                    given,
                    Progress.SILENT));
  }

  Optional<EngineResult<Plan>> planNextRound(Plan applied) {
    return run(
        () ->
            engine.planNextRound(
                sabotage.stateToPlan(store().read()), applied, Map.of(), Progress.SILENT));
  }

  Optional<EngineResult<Boolean>> save(Plan plan) {
    return run(
        () -> {
          engine.planFiles().save(plan, given, planFile(), Map.of(), codec);
          try {
            process.log.noteStore(Files.readAllBytes(planFile()));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
          return new EngineResult<>(true, List.of());
        });
  }

  Optional<EngineResult<State>> applySaved(Sources onDisk, Runnable whenReady) {
    return run(
        () -> {
          SavedPlan saved = SavedPlan.read(planFile(), codec);
          return applyNow(
              engine(saved.sourcesToApply(onDisk)).planFiles().openToApply(saved, given),
              whenReady);
        });
  }

  Optional<EngineResult<State>> apply(Plan plan, Duration pause, Runnable whenReady) {
    return run(
        () -> {
          process.machine.sleep(pause);
          return applyNow(plan, whenReady);
        });
  }

  private EngineResult<State> applyNow(Plan plan, Runnable whenReady) {
    State stored = store().read();
    whenReady.run();
    StateSink sink = process.watched(sabotage.sink(new StateWriter(store)));
    return engine.apply(plan, stored, given, sink, Progress.SILENT);
  }

  Optional<EngineResult<State>> importObject(Sources sources, ResourceInstance to, String id) {
    return run(
        () -> {
          EngineResult<State> result =
              engine(sources).importObject(store().read(), to, id, Map.of(), Progress.SILENT);
          if (result.value() != null) {
            store.write(result.value());
          }
          return result;
        });
  }

  /** What every command that locks the state does first. */
  Optional<EngineResult<State>> recover() {
    return run(() -> new EngineResult<>(store().read(), List.of()));
  }

  /** Stores the file that a failed apply left, as {@code state push} does. */
  Optional<EngineResult<State>> push(String name) {
    return run(
        () -> {
          State existing = store().read();
          State pushed;
          try {
            Path file = world.directory().resolve(name);
            pushed = codec.decodeGiven(Files.readAllBytes(file), name);
            Files.delete(file);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
          boolean isRefused =
              !existing.isEmpty()
                  && !store.isReplacedBy(pushed).orElse(false)
                  && pushed.serial() <= existing.serial()
                  && !pushed.equals(existing);
          if (isRefused) {
            throw Diagnostic.error("The prescribed push is refused", pushed + " over " + existing)
                .exception();
          }
          long serial = Math.max(pushed.serial(), existing.serial() + 1);
          store.overwrite(pushed.withVersion(pushed.lineage(), serial));
          return new EngineResult<>(pushed, List.of());
        });
  }

  /** As a command would print it. */
  Diagnostic scrub(Diagnostic diagnostic) {
    return engine == null ? diagnostic : engine.scrub(diagnostic);
  }

  void printJson(Plan plan, PrintWriter out) {
    PlanJson.print(plan, configuration, engine.schemas(), out);
  }

  ProcessLog exit() {
    if (store != null) {
      process.run(
          () -> {
            store.close();
            return true;
          });
    }
    process.exit();
    return process.log;
  }

  /** Empty if the process has ended. */
  private <T> Optional<EngineResult<T>> run(Supplier<EngineResult<T>> work) {
    return process.run(
        () -> {
          try {
            return work.get();
          } catch (DiagnosticException e) {
            return new EngineResult<>(null, e.diagnostics());
          }
        });
  }

  private Path planFile() {
    return world.directory().resolve("saved.plan");
  }

  private StateStore store() {
    if (store == null) {
      store = process.store(codec);
      store.lock("simulation", Duration.ZERO);
    }
    return store;
  }

  private Engine engine(Sources sources) {
    if (engine == null) {
      Path directory = world.directory();
      int parallelism =
          world.features.contains(Feature.LOW_PARALLELISM) ? 1 + dice.below("parallelism", 3) : 10;
      configuration = new ConfigurationLoader(directory).reading(sources).load(new Diagnostics());
      engine =
          new Engine(
              configuration,
              sabotage.providers(providers),
              new Engine.Settings(
                  new Workplace(directory, environment),
                  directory,
                  "default",
                  Parallelism.of(parallelism),
                  process.machine));
    }
    return engine;
  }
}
