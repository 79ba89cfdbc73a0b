package dev.tenon.maven.internal.bindings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.client.TenonException;
import dev.tenon.client.internal.workdir.FileProblems;
import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** Generates records, builders and Javadoc for the listed types of any provider. */
@Mojo(name = "bindings", defaultPhase = LifecyclePhase.GENERATE_SOURCES, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
public final class BindingsMojo extends AbstractMojo {
  /** The provider's executable. It is asked for its schema, and is never configured. */
  @Parameter(required = true)
  private File executable;

  /** The Java package of the bindings. Each provider needs one of its own. */
  @Parameter(required = true)
  private String packageName;

  /** The resource types, such as {@code tls_private_key}. A {@code *} stands for any text. */
  @Parameter private List<String> resources = List.of();

  /** The data sources, in the same form. */
  @Parameter private List<String> dataSources = List.of();

  /** Environment variables for the provider, such as one that turns on more types. */
  @Parameter private Map<String, String> environment = Map.of();

  @Parameter(defaultValue = "${project}", readonly = true)
  private MavenProject project;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true)
  private MojoExecution execution;

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    String name = "tenon-" + URLEncoder.encode(execution.getExecutionId(), UTF_8);
    Path build = Path.of(project.getBuild().getDirectory());
    Path sources = build.resolve("generated-sources").resolve(name);
    try {
      Generation generation =
          new Generation(executable.toPath(), environment, packageName, resources, dataSources);
      getLog().info(generation.update(new SourceFolder(sources, build.resolve(name + ".stamp"))));
    } catch (TenonException e) {
      throw new MojoFailureException(e.getMessage(), e);
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot generate bindings: " + FileProblems.describe(e), e);
    }
    project.addCompileSourceRoot(sources.toString());
  }
}
