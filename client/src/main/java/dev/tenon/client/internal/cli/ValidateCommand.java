package dev.tenon.client.internal.cli;

import dev.tenon.client.internal.json.DiagnosticJson;
import dev.tenon.client.internal.render.Style;
import dev.tenon.client.internal.session.Session;
import dev.tenon.client.internal.suite.SuiteRunner;
import dev.tenon.client.internal.workdir.Failures;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.io.IOException;
import java.util.List;

final class ValidateCommand implements Command {
  private static final Flag NO_TESTS = Flag.toggle("no-tests", "Leave test files out.");

  @Override
  public Syntax syntax() {
    return Syntax.of(
            "Check the configuration, without the state and without calling any service.",
            Flags.JSON,
            Flags.JSON_INTO,
            Flags.VAR,
            Flags.VAR_FILE,
            Flags.TEST_DIRECTORY,
            NO_TESTS)
        .with(Flags.WARNINGS);
  }

  @Override
  public int run(CommandArguments arguments, Invocation invocation) throws IOException {
    try (Session session = Sessions.open(invocation)) {
      try {
        session.diagnostics().addAll(session.engine().validate());
        if (!arguments.isOn(NO_TESTS)) {
          new SuiteRunner(session, arguments.value(Flags.TEST_DIRECTORY)).validate();
        }
      } catch (RuntimeException | Error failure) {
        session.diagnostics().addAll(Failures.explain(failure));
      }
      List<Diagnostic> found = session.printableDiagnostics();
      boolean valid = !session.diagnostics().hasErrors();
      invocation.json().ifPresent(out -> DiagnosticJson.printValidation(found, out));
      if (invocation.printsText()) {
        invocation.report(found);
        if (valid) {
          Style style = invocation.style();
          String verdict = found.isEmpty() ? "." : ", but see the warnings above.";
          invocation
              .out()
              .println(
                  style.bold(style.green("Success!")) + " The configuration is valid" + verdict);
        }
      }
      return valid ? 0 : 1;
    }
  }
}
