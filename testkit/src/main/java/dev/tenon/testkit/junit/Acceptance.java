package dev.tenon.testkit.junit;

import dev.tenon.sdk.Provider;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/**
 * Runs each {@code @TestTemplate} that takes a {@link Workspace} once for each core, with the
 * provider in the test's own JVM.
 *
 * <pre>
 * &#64;RegisterExtension
 * static final Acceptance ACME = Acceptance.of(Acme.PROVIDER).on(TENON, OPENTOFU, TERRAFORM);
 *
 * &#64;TestTemplate
 * void growsInPlace(Workspace work) {
 *   work.use("cluster.tf").apply(Map.of("nodes", 3));
 *   assertThat(work.plan(Map.of("nodes", 5))).updates("acme_cluster.main").changingOnly("nodes");
 * }
 * </pre>
 */
public final class Acceptance implements TestTemplateInvocationContextProvider {
  private final Setup setup;
  private final List<Core> cores;

  private Acceptance(Setup setup, List<Core> cores) {
    this.setup = setup;
    this.cores = cores;
  }

  /** Tests a provider under Tenon. Configurations need no {@code required_providers} for it. */
  public static Acceptance of(Provider provider) {
    return new Acceptance(
        new Setup(provider, "hashicorp/" + provider.name(), null), List.of(Core.TENON));
  }

  /** Under these cores. One that is not installed is skipped, or fails where {@code CI} is true. */
  public Acceptance on(Core first, Core... more) {
    return new Acceptance(setup, List.copyOf(EnumSet.of(first, more)));
  }

  /** For configurations whose {@code required_providers} give the provider this source. */
  public Acceptance withSource(String source) {
    return new Acceptance(new Setup(setup.provider(), source, setup.plugins()), cores);
  }

  /** Takes other providers from this folder, as {@code init -plugin-dir} does. */
  public Acceptance withPlugins(Path folder) {
    return new Acceptance(
        new Setup(setup.provider(), setup.source(), folder.toAbsolutePath()), cores);
  }

  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return List.of(context.getRequiredTestMethod().getParameterTypes()).contains(Workspace.class);
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    return cores.stream().map(core -> new Invocation(setup, core));
  }

  private record Invocation(Setup setup, Core core) implements TestTemplateInvocationContext {
    @Override
    public String getDisplayName(int index) {
      return "under " + CommandLine.programOf(core);
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(new WorkspaceLifetime(setup, core, System.getenv()));
    }
  }
}
