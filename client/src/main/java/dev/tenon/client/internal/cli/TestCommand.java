package dev.tenon.client.internal.cli;

import dev.tenon.client.internal.json.SuiteJson;
import dev.tenon.client.internal.session.Session;
import dev.tenon.client.internal.suite.SuiteRunner;
import dev.tenon.client.internal.suite.result.SuiteResult;
import dev.tenon.client.internal.suite.result.SuiteView;
import dev.tenon.client.internal.suite.result.Verdict;
import dev.tenon.client.internal.workdir.Failures;
import dev.tenon.client.internal.workdir.Folders;
import dev.tenon.client.internal.workdir.Release;
import java.io.IOException;

final class TestCommand implements Command {
  private static final Flag FILTER =
      Flag.value("filter", "FILE", "Run only this test file. May be given more than once.");
  private static final Flag VERBOSE =
      Flag.toggle("verbose", "Show the plan or the state of each run.");
  private static final Flag JUNIT_XML =
      Flag.value("junit-xml", "FILE", "Also write the results to this file, as JUnit's XML.");

  @Override
  public Syntax syntax() {
    return Syntax.of(
            "Run the module's test files, and destroy what they have made.",
            FILTER,
            Flags.TEST_DIRECTORY,
            Flags.VAR,
            Flags.VAR_FILE,
            Flags.JSON,
            Flags.JSON_INTO,
            VERBOSE,
            JUNIT_XML)
        .with(Flags.WARNINGS);
  }

  @Override
  public int run(CommandArguments arguments, Invocation invocation) {
    SuiteView text = new SuiteText(invocation);
    SuiteView view =
        invocation
            .json()
            .<SuiteView>map(out -> new SuiteJson(Release.VERSION, out))
            .map(json -> invocation.printsText() ? new TwinSuiteView(text, json) : json)
            .orElse(text);
    try (Session session = Sessions.open(invocation)) {
      invocation
          .interrupts()
          .stopWith(
              () -> {
                session.stop().request();
                view.say(
                    "Interrupt received. Tenon finishes this run and destroys what the tests have made; another interrupt ends it at once.");
              });
      SuiteResult result =
          new SuiteRunner(session, arguments.value(Flags.TEST_DIRECTORY))
              .run(arguments.all(FILTER), arguments.isOn(VERBOSE), view);
      view.end(result);
      if (arguments.has(JUNIT_XML)) {
        Folders.write(invocation.resolve(arguments.value(JUNIT_XML)), JunitReport.of(result));
      }
      return result.verdict() == Verdict.PASS ? 0 : 1;
    } catch (IOException | RuntimeException failure) {
      view.report(Failures.explain(failure));
      return 1;
    }
  }
}
