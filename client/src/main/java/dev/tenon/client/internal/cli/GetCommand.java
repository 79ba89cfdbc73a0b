package dev.tenon.client.internal.cli;

import dev.tenon.client.internal.session.Initialization;

final class GetCommand implements Command {
  private static final Flag UPDATE =
      Flag.toggle("update", "Download the modules again, at their newest allowed versions.");

  @Override
  public Syntax syntax() {
    return Syntax.of(
        "Install the modules that the configuration calls.",
        UPDATE,
        Flags.JSON,
        Flags.JSON_INTO,
        Flags.VAR,
        Flags.VAR_FILE,
        Flags.TEST_DIRECTORY);
  }

  @Override
  public int run(CommandArguments arguments, Invocation invocation) {
    return Run.of(
        invocation,
        run -> {
          new Initialization(run.session(), new InstallText(invocation, run.view()))
              .withTestsIn(arguments.value(Flags.TEST_DIRECTORY))
              .installModules(arguments.isOn(UPDATE));
          return 0;
        });
  }
}
