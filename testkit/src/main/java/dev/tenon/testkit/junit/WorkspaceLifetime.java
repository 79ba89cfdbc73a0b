package dev.tenon.testkit.junit;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives one run of a test its workspace, and destroys what the test leaves. */
final class WorkspaceLifetime
    implements ParameterResolver, AfterTestExecutionCallback, AfterEachCallback {
  private final Setup setup;
  private final Core core;
  private @Nullable Workspace workspace;
  private boolean destroyAttempted;

  WorkspaceLifetime(Setup setup, Core core) {
    this.setup = setup;
    this.core = core;
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Workspace.class;
  }

  @Override
  public Workspace resolveParameter(ParameterContext parameter, ExtensionContext context) {
    if (workspace == null) {
      workspace = new Workspace(new Bench(setup, core), context.getRequiredTestClass());
    }
    return workspace;
  }

  /** Before the test's {@code @AfterEach} methods, which may stop the service. */
  @Override
  public void afterTestExecution(ExtensionContext context) {
    if (workspace != null && !destroyAttempted) {
      destroyAttempted = true;
      workspace.destroy();
    }
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    try {
      // A failing @BeforeEach may have made objects, and then the test itself never ran.
      afterTestExecution(context);
    } finally {
      if (workspace != null) {
        workspace.close();
      }
    }
  }
}
