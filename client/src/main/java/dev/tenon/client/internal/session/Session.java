package dev.tenon.client.internal.session;

import com.google.common.base.Suppliers;
import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.client.internal.backend.Backend;
import dev.tenon.client.internal.backend.BackendContext;
import dev.tenon.client.internal.builtin.BuiltinProvider;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.DeclaredEncryption;
import dev.tenon.client.internal.config.ModuleConfig;
import dev.tenon.client.internal.config.StaticInputs;
import dev.tenon.client.internal.config.load.ConfigurationLoader;
import dev.tenon.client.internal.config.testfile.TestSuite;
import dev.tenon.client.internal.config.variables.RootVariables;
import dev.tenon.client.internal.encryption.Encryption;
import dev.tenon.client.internal.engine.Engine;
import dev.tenon.client.internal.host.ProviderHost;
import dev.tenon.client.internal.host.Providers;
import dev.tenon.client.internal.install.Installed;
import dev.tenon.client.internal.install.ModuleManifest;
import dev.tenon.client.internal.machine.Machine;
import dev.tenon.client.internal.plan.Schemas;
import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.state.StateCodec;
import dev.tenon.client.internal.state.StatePaths;
import dev.tenon.client.internal.state.StateStore;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.plugin.Networking;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One command's use of a working directory. Each part is opened when it is first asked for. */
public final class Session implements AutoCloseable {

  private final Workplace place;
  private final RootVariables variables;
  private final BackendContext context;
  private final Diagnostics diagnostics = new Diagnostics();
  private final StopRequest stop = new StopRequest();
  private final List<StateStore> stores = new ArrayList<>();
  private final Supplier<DeclaredEncryption> encryptionOnDisk =
      Suppliers.memoize(() -> loader().loadEncryption());
  private @Nullable Installed installed;
  private @Nullable ModuleManifest modules;
  private @Nullable Configuration configuration;
  private @Nullable ModuleConfig root;
  private @Nullable Backend backend;
  private @Nullable ProviderHost host;
  private @Nullable Engine engine;
  private @Nullable Encryption encryption;
  private Path startedIn;
  private ParallelismLimits parallelism = ParallelismLimits.USUAL;

  /** {@code notices} gets the warnings that cannot wait for the end of the command. */
  public Session(Workplace place, RootVariables variables, Consumer<Diagnostic> notices) {
    this.place = place;
    this.variables = variables;
    this.startedIn = place.directory();
    this.context =
        new BackendContext(
            place.directory(),
            place.dataDirectory(),
            place.environment(),
            notices,
            () -> encryption().map(Encryption::codec).orElse(StateCodec.CLEAR));
  }

  public Workplace place() {
    return place;
  }

  public RootVariables variables() {
    return variables;
  }

  public BackendContext backendContext() {
    return context;
  }

  /** The warnings so far, and the errors that did not end the command at once. */
  public Diagnostics diagnostics() {
    return diagnostics;
  }

  public StopRequest stop() {
    return stop;
  }

  public String workspace() {
    return Backend.selectedWorkspace(context);
  }

  public synchronized Installed installed() {
    if (installed == null) {
      try {
        installed = Installed.in(place);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return installed;
  }

  /** The providers, none of which runs before it is needed. */
  public ProviderHost host() {
    ProviderHost current = host;
    if (current == null) {
      current = new ProviderHost(installed()::executable, place.directory(), place.environment());
      current.register(ProviderSource.BUILT_IN, new BuiltinProvider(this::contextOfRemoteState));
      host = current;
    }
    return current;
  }

  private BackendContext contextOfRemoteState(String address) {
    return context.withCodec(
        encryption().map(found -> found.codecOfRemote(address)).orElse(StateCodec.CLEAR));
  }

  /** If the directory asks for none, the configuration of a saved plan still may. */
  private synchronized Optional<Encryption> encryption() {
    if (encryption == null) {
      DeclaredEncryption declared = root == null ? encryptionOnDisk.get() : root.encryption();
      encryption = Encryption.of(declared, place, SecureRandom::new).orElse(null);
    }
    return Optional.ofNullable(encryption);
  }

  /** A loader of this directory, which finds the modules that are installed. */
  public ConfigurationLoader loader() {
    return new ConfigurationLoader(place.directory())
        .withVariables(variables)
        .inWorkspace(workspace())
        .locating((path, call) -> modules().locate(path, call));
  }

  private ModuleManifest modules() {
    if (modules == null) {
      try {
        modules = ModuleManifest.read(place);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return modules;
  }

  /** The whole configuration, ready to run. Its providers start while it is being read. */
  public Configuration configuration() {
    if (configuration == null) {
      return load(loader(), diagnostics);
    }
    return configuration;
  }

  Configuration load(ConfigurationLoader loader, Diagnostics warnings) {
    Networking.expectLaunch();
    diagnostics.addAll(installed().warnings());
    Configuration loaded =
        loader.onProvider(this::start).load(warnings).respelt(installed()::spelling);
    installed().check(loaded, ProviderHost.reattached(place.environment()));
    configuration = loaded;
    root = loaded.root();
    return loaded;
  }

  /** Takes effect only before the engine's first use. */
  public void limitParallelism(ParallelismLimits limits) {
    parallelism = limits;
  }

  /** Sets {@code path.cwd}, where {@code -chdir} has made it differ from the directory. */
  public Session startedIn(Path directory) {
    startedIn = directory;
    return this;
  }

  public Engine engine() {
    if (engine == null) {
      engine = engineFor(configuration(), host());
    }
    return engine;
  }

  /** A new engine in this directory. */
  public Engine engineFor(Configuration other, Providers providers) {
    return new Engine(
        other,
        providers,
        new Engine.Settings(
            place, startedIn, workspace(), parallelism.in(other, diagnostics), Machine.REAL));
  }

  /** The configuration and its tests. What each run makes of them is yet to be checked. */
  public TestSuite testSuite(String directory, StaticInputs inputs) {
    Networking.expectLaunch();
    diagnostics.addAll(installed().warnings());
    ConfigurationLoader loader = loader().withVariables(inputs).onProvider(this::start);
    Configuration main =
        configuration == null ? loader.loadForInstalling(diagnostics) : configuration;
    TestSuite suite = loader.loadTests(main, directory, installed()::spelling, diagnostics);
    diagnostics.throwIfErrors();
    installed().check(suite.withSetups(), ProviderHost.reattached(place.environment()));
    return suite;
  }

  /** The schemas that show a state's objects. */
  public Schemas schemas(State state) {
    providersOf(state).forEach(this::start);
    return engine().schemas();
  }

  /** The diagnostics so far, without any value that must not be printed. */
  public List<Diagnostic> printableDiagnostics() {
    Engine running = engine;
    return running == null
        ? diagnostics.list()
        : diagnostics.list().stream().map(running::scrub).toList();
  }

  void start(ProviderSource source) {
    if (!source.equals(ProviderSource.BUILT_IN)) {
      host().start(source);
    }
  }

  /** Needs only the root module, unless the whole configuration has been read already. */
  public Backend backend() {
    if (backend == null) {
      root = root == null ? loader().loadRoot(new Diagnostics()) : root;
      backend = Backend.open(context, root.backend());
    }
    return backend;
  }

  /** The selected workspace's state, which is closed, and so unlocked, with the session. */
  public StateStore store(StatePaths paths) {
    StateStore store = backend().store(paths);
    stores.add(store);
    return store;
  }

  /** The providers that the objects of a state belong to. */
  public static Set<ProviderSource> providersOf(State state) {
    Set<ProviderSource> sources = new LinkedHashSet<>();
    for (StoredObject object : state.objects().values()) {
      sources.add(object.provider().source());
    }
    return sources;
  }

  @Override
  public void close() {
    ProviderHost running = host;
    try {
      stores.forEach(StateStore::close);
    } finally {
      if (running != null) {
        running.close();
      }
    }
  }
}
