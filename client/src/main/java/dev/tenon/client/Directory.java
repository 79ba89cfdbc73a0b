package dev.tenon.client;

import static java.util.Objects.requireNonNull;

import dev.tenon.client.internal.address.Addresses;
import dev.tenon.client.internal.address.Target;
import dev.tenon.client.internal.backend.BackendInit;
import dev.tenon.client.internal.config.variables.VariableOption;
import dev.tenon.client.internal.install.ProviderSetup;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.session.Initialization;
import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.state.StatePaths;
import dev.tenon.value.Value;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A working directory with a configuration, to run as the {@code tenon} command runs it.
 *
 * <pre>{@code
 * Directory infra = Directory.at(Path.of("infra")).withVariable("size", 3);
 * infra.init();
 * try (DirectoryPlan plan = infra.plan()) {
 *   System.out.println(plan.render());
 *   plan.apply();
 * }
 * }</pre>
 *
 * <p>It is immutable, holds nothing open and may be shared between threads. It never prints or asks
 * a question. A failure is a {@link TenonException}.
 */
public final class Directory {
  private final DirectorySettings settings;

  private Directory(DirectorySettings settings) {
    this.settings = settings;
  }

  /**
   * The configuration in a directory, with the environment variables of this process.
   *
   * @param path the root module's directory
   * @return a directory with no settings of its own
   */
  public static Directory at(Path path) {
    return new Directory(new DirectorySettings(path.toAbsolutePath(), System.getenv()));
  }

  private Directory with(Consumer<DirectorySettings> change) {
    DirectorySettings copy = settings.copy();
    change.accept(copy);
    return new Directory(copy);
  }

  /**
   * Sets an input variable. This wins over variable files and {@code TF_VAR_*}.
   *
   * @param name a variable of the root module
   * @param value what {@link Plugin} takes as an argument, wholly known, which is converted to the
   *     variable's type
   * @return a changed copy
   * @throws dev.tenon.value.ValueException if the value is none of those
   */
  public Directory withVariable(String name, @Nullable Object value) {
    return with(
        copy -> copy.variables.add(new VariableOption.Constant(name, JavaValues.of(value))));
  }

  /**
   * Sets an environment variable for Tenon and its providers, such as {@code TF_WORKSPACE}.
   *
   * @param name the variable
   * @param value its text
   * @return a changed copy
   */
  public Directory withEnvironment(String name, String value) {
    return with(copy -> copy.environment.put(name, value));
  }

  /**
   * Waits for the state's lock if another run holds it. By default that fails at once.
   *
   * @param timeout how long to wait
   * @return a changed copy
   */
  public Directory withLockTimeout(Duration timeout) {
    return with(copy -> copy.lockTimeout = timeout);
  }

  /**
   * Tells of the work as it goes: downloads, each object's progress, and warnings.
   *
   * @param log gets one message at a time, on any thread, and must not block. What it throws is a
   *     warning
   * @return a changed copy
   */
  public Directory withLog(Consumer<String> log) {
    return with(copy -> copy.log = log);
  }

  /**
   * Tells when the work on each object starts and ends, in plans and applies.
   *
   * @param listener gets one activity at a time, on any thread, and must not block. What it throws
   *     is a warning
   * @return a changed copy
   */
  public Directory withProgress(Consumer<Activity> listener) {
    return with(copy -> copy.progress = listener);
  }

  /**
   * Plans only these and what they depend on, as {@code -target} does.
   *
   * @param addresses of modules, resources or instances; added to any earlier targets
   * @return a changed copy
   * @throws IllegalArgumentException if there is none, since no target would mean everything
   * @throws IllegalStateException if the directory has exclusions
   */
  public Directory withTargets(String... addresses) {
    if (addresses.length == 0) {
      throw new IllegalArgumentException("Give at least one target: none would mean everything");
    }
    return selecting(addresses, copy -> copy.targets);
  }

  /**
   * Leaves these, and what depends on them, out of plans, as {@code -exclude} does.
   *
   * @param addresses of modules, resources or instances; added to any earlier exclusions
   * @return a changed copy
   * @throws IllegalStateException if the directory has targets
   */
  public Directory withExclusions(String... addresses) {
    return selecting(addresses, copy -> copy.excludes);
  }

  private Directory selecting(String[] addresses, Function<DirectorySettings, List<Target>> list) {
    List<Target> parsed =
        PluginLink.explained(() -> Stream.of(addresses).map(Addresses::target).toList());
    Directory changed = with(copy -> list.apply(copy).addAll(parsed));
    if (!changed.settings.targets.isEmpty() && !changed.settings.excludes.isEmpty()) {
      throw new IllegalStateException("A directory can have targets or exclusions, but not both");
    }
    return changed;
  }

  /**
   * Lets plans leave what cannot be known yet to a later round, as {@code -allow-deferral} does.
   *
   * @return a copy with that setting
   * @see DirectoryPlan#nextRound()
   */
  public Directory withDeferral() {
    return with(copy -> copy.allowsDeferral = true);
  }

  /**
   * Makes it an error, as {@code -enforce-protection} does, for a plan to destroy an object that
   * had {@code prevent_destroy} and whose block is gone. Otherwise that is a warning.
   *
   * @return a copy with that setting
   */
  public Directory withEnforcedProtection() {
    return with(copy -> copy.enforcesProtection = true);
  }

  /**
   * Installs modules and providers and sets the backend up, as {@code tenon init} does.
   *
   * @param pluginDirectories if there are any, providers come from these and from nowhere else
   */
  public void init(Path... pluginDirectories) {
    init(Map.of(), pluginDirectories);
  }

  /**
   * Like {@link #init(Path...)}, with arguments for the backend, as {@code -backend-config} gives
   * them. Later calls use them, since they are kept in the data directory. It is an error if that
   * holds other ones: no state is ever moved or left behind.
   *
   * @param backendArguments over those of the {@code backend} block; a list or object is HCL text
   * @param pluginDirectories if there are any, providers come from these and from nowhere else
   */
  public void init(Map<String, String> backendArguments, Path... pluginDirectories) {
    List<String> arguments = new ArrayList<>();
    backendArguments.forEach(
        (name, value) -> {
          if (name.contains("=")) {
            throw new IllegalArgumentException("The name of a backend's argument has no \"=\"");
          }
          arguments.add(name + "=" + requireNonNull(value, name));
        });
    List<Path> folders = Stream.of(pluginDirectories).map(Path::toAbsolutePath).toList();
    Initialization.Options options =
        new Initialization.Options(
            true,
            Optional.of(
                new BackendInit.Request(arguments, false, false, false, settings.lockTimeout)),
            new ProviderSetup.Options(folders, false, false));
    try (DirectoryRun run = new DirectoryRun(settings)) {
      run.call(session -> new Initialization(session, run).run(options, run));
    }
  }

  /**
   * Checks the configuration, without the state and without calling any service.
   *
   * @return the errors and warnings, which are not thrown; none if all is well
   */
  public List<Problem> validate() {
    try (DirectoryRun run = new DirectoryRun(settings)) {
      return run.call(
          session -> {
            session.diagnostics().addAll(session.engine().validate());
            return run.problems();
          });
    } catch (TenonException invalid) {
      return invalid.problems();
    }
  }

  /**
   * Locks the state, reads the real objects and plans to make them match the configuration.
   *
   * @return the plan, which holds the lock and the providers until it is closed
   */
  public DirectoryPlan plan() {
    return DirectoryPlan.make(settings, PlanMode.NORMAL);
  }

  /**
   * Like {@link #plan}, but plans to destroy every object that the state holds.
   *
   * @return the plan, which must be closed
   */
  public DirectoryPlan planDestroy() {
    return DirectoryPlan.make(settings, PlanMode.DESTROY);
  }

  /**
   * Locks the state and takes up a saved plan, as {@code tenon apply FILE} does. It is an error if
   * the state, workspace, backend or providers are no longer those that it was made for.
   *
   * @param file from {@link DirectoryPlan#save} or {@code tenon plan -out}
   * @return the plan, not yet applied, which must be closed
   */
  public DirectoryPlan openPlan(Path file) {
    return DirectoryPlan.open(settings, file);
  }

  /**
   * The root module's outputs, as the last apply left them.
   *
   * @return the values by name, with the sensitive ones marked
   */
  public Map<String, Value> outputs() {
    try (DirectoryRun run = new DirectoryRun(settings)) {
      return run.call(session -> outputsOf(session.store(StatePaths.DEFAULT).read()));
    }
  }

  static Map<String, Value> outputsOf(State state) {
    Map<String, Value> values = new LinkedHashMap<>();
    state
        .outputs()
        .forEach((name, output) -> values.put(name, ValueParts.guarded(output.markedValue())));
    return Collections.unmodifiableMap(values);
  }
}
