package dev.tenon.client.internal.cli;

import dev.tenon.client.internal.session.Initialization;
import dev.tenon.client.internal.session.Session;
import java.io.IOException;

final class GetCommand implements Command {
  private static final Flag UPDATE =
      Flag.toggle("update", "Download the modules again, at their newest allowed versions.");

  @Override
  public Syntax syntax() {
    return Syntax.of(
        "Install the modules that the configuration calls.",
        UPDATE,
        Flags.JSON,
        Flags.VAR,
        Flags.VAR_FILE,
        Flags.TEST_DIRECTORY);
  }

  @Override
  public int run(Arguments arguments, Invocation invocation) throws IOException {
    try (Session session = Sessions.open(invocation)) {
      new Initialization(session, new InstallText(invocation))
          .installModules(arguments.isOn(UPDATE));
      invocation.report(session.diagnostics().list());
    }
    return 0;
  }
}
