package dev.tenon.client.internal.cli;

import dev.tenon.client.internal.config.testfile.TestFile;
import dev.tenon.client.internal.suite.result.CleanUp;
import dev.tenon.client.internal.suite.result.FileResult;
import dev.tenon.client.internal.suite.result.SuiteResult;
import dev.tenon.client.internal.suite.result.SuiteView;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.util.List;
import java.util.function.Consumer;

/** For {@code -json-into}: text for a person, and the stream of JSON in a file. */
record TwinSuiteView(SuiteView text, SuiteView json) implements SuiteView {
  private void both(Consumer<SuiteView> show) {
    show.accept(text);
    show.accept(json);
  }

  @Override
  public void begin(List<TestFile> files) {
    both(view -> view.begin(files));
  }

  @Override
  public void report(List<Diagnostic> diagnostics) {
    both(view -> view.report(diagnostics));
  }

  @Override
  public void say(String message) {
    both(view -> view.say(message));
  }

  @Override
  public void file(FileResult file) {
    both(view -> view.file(file));
  }

  @Override
  public void cleanUp(CleanUp cleanUp) {
    both(view -> view.cleanUp(cleanUp));
  }

  @Override
  public void end(SuiteResult suite) {
    both(view -> view.end(suite));
  }
}
