package dev.tenon.client.internal.cli;

import dev.tenon.client.internal.backend.BackendInit;
import dev.tenon.client.internal.install.ProviderSetup;
import dev.tenon.client.internal.session.Initialization;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

final class InitCommand implements Command {
  private static final Flag BACKEND =
      Flag.onByDefault("backend", "Leave the backend and the state alone.");
  private static final Flag BACKEND_CONFIG =
      Flag.value(
          "backend-config",
          "NAME=VALUE",
          "Set an argument of the backend, or name a file of them. Repeatable.");
  private static final Flag RECONFIGURE =
      Flag.toggle("reconfigure", "Change the backend without moving any state.");
  private static final Flag MIGRATE_STATE =
      Flag.toggle("migrate-state", "Change the backend and copy the state to it.");
  private static final Flag FORCE_COPY =
      Flag.toggle("force-copy", "Like -migrate-state, without asking.");
  private static final Flag FROM_MODULE =
      Flag.value("from-module", "SOURCE", "First copy this module into the empty directory.");
  private static final Flag GET = Flag.onByDefault("get", "Download no modules.");
  private static final Flag PLUGIN_DIR =
      Flag.value(
          "plugin-dir",
          "DIR",
          "Take providers from this folder and from nowhere else. Repeatable.");
  private static final Flag UPGRADE =
      Flag.toggle(
          "upgrade", "Choose the newest allowed providers and modules, whatever is locked.");
  private static final Flag LOCKFILE =
      Flag.value(
          "lockfile", "readonly", "Check against the dependency lock file, but do not change it.");

  @Override
  public Syntax syntax() {
    return Syntax.of(
            "Install modules and providers, and set the backend up.",
            BACKEND,
            BACKEND_CONFIG,
            RECONFIGURE,
            MIGRATE_STATE,
            FORCE_COPY,
            FROM_MODULE,
            GET,
            PLUGIN_DIR,
            UPGRADE,
            LOCKFILE,
            Flags.INPUT,
            Flags.LOCK,
            Flags.LOCK_TIMEOUT,
            Flags.VAR,
            Flags.VAR_FILE,
            Flags.JSON,
            Flags.JSON_INTO,
            Flags.TEST_DIRECTORY,
            Flags.IGNORE_REMOTE_VERSION)
        .with(Flags.WARNINGS);
  }

  @Override
  public int run(CommandArguments arguments, Invocation invocation) {
    return Run.of(invocation, run -> init(run, arguments, invocation));
  }

  private static int init(Run run, CommandArguments arguments, Invocation invocation)
      throws IOException {
    ProviderSetup.Options options = providerOptions(arguments, invocation);
    BackendInit.Request request =
        new BackendInit.Request(
            arguments.all(BACKEND_CONFIG),
            arguments.isOn(RECONFIGURE),
            arguments.isOn(MIGRATE_STATE),
            arguments.isOn(FORCE_COPY),
            Sessions.lockTimeout(arguments));
    InstallText text = new InstallText(invocation, run.view());
    Initialization init =
        new Initialization(run.session(), text).withTestsIn(arguments.value(Flags.TEST_DIRECTORY));
    if (arguments.has(FROM_MODULE)) {
      init.copyModule(arguments.value(FROM_MODULE));
    }
    Optional<BackendInit.Request> backend =
        arguments.isOn(BACKEND) ? Optional.of(request) : Optional.empty();
    boolean isConfigured =
        init.run(new Initialization.Options(arguments.isOn(GET), backend, options), text);
    run.report();
    text.line(
        isConfigured
            ? "\nTenon has been successfully initialized!"
            : "Tenon initialized in an empty directory! It has no configuration files yet.");
    return 0;
  }

  private static ProviderSetup.Options providerOptions(
      CommandArguments arguments, Invocation invocation) {
    boolean readOnly = arguments.value(LOCKFILE).equals("readonly");
    if (!readOnly && !arguments.value(LOCKFILE).isEmpty()) {
      throw CommandArguments.invalid(LOCKFILE, "The only mode is \"readonly\".");
    }
    if (readOnly && arguments.isOn(UPGRADE)) {
      throw CommandArguments.conflict(UPGRADE, LOCKFILE);
    }
    List<Path> folders = arguments.all(PLUGIN_DIR).stream().map(invocation::resolve).toList();
    return new ProviderSetup.Options(folders, arguments.isOn(UPGRADE), readOnly);
  }
}
