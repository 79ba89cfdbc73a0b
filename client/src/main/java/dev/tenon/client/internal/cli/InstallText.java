package dev.tenon.client.internal.cli;

import dev.tenon.client.internal.backend.BackendInit;
import dev.tenon.client.internal.install.InstallLog;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.util.List;
import java.util.Optional;

/** Shows the course of an installation, and puts the backend's questions. */
record InstallText(Invocation invocation, RunView view)
    implements InstallLog, BackendInit.Dialogue {
  @Override
  public void line(String text) {
    view.say(text);
  }

  @Override
  public void warn(Diagnostic warning) {
    view.report(List.of(warning));
  }

  @Override
  public void say(String text) {
    line(text);
  }

  @Override
  public Optional<String> ask(String question) {
    return invocation.ask(question, false);
  }
}
