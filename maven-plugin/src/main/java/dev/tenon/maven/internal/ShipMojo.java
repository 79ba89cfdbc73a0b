package dev.tenon.maven.internal;

import dev.tenon.client.internal.install.Platform;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;

/** Makes the zip, checksums and manifest of a provider, with a Java runtime of its own. */
@Mojo(
    name = "ship",
    defaultPhase = LifecyclePhase.PACKAGE,
    requiresDependencyResolution = ResolutionScope.RUNTIME,
    threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
public final class ShipMojo extends AbstractMojo {
  /** The provider's source address, as in {@code example.com/acme/widget}. */
  @Parameter(required = true)
  private String address;

  /** The class whose {@code main} serves the provider. */
  @Parameter(required = true)
  private String mainClass;

  /** The provider's version. */
  @Parameter(property = "tenon.providerVersion", defaultValue = "${project.version}")
  private String version;

  /** Modules of the JDK that the provider reaches only by reflection or as services. */
  @Parameter private List<String> addModules = List.of();

  /** The root of the mirror that is written. */
  @Parameter(property = "tenon.mirror", defaultValue = "${project.build.directory}/mirror")
  private File mirror;

  @Parameter(defaultValue = "${project}", readonly = true)
  private MavenProject project;

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    Shipment shipment = Shipment.of(address, version, Platform.current());
    Path plugins = Path.of(project.getBuild().getDirectory(), "plugins");
    Path folder = shipment.unpackedIn(plugins);
    try {
      Image image = Image.layOut(folder, shipment.executable(), mainClass, jars());
      TrimmedRuntime.link(image.jars(), addModules, image.runtime());
      Rehearsal.run(image, address);
      Path zip = new Mirror(mirror.toPath(), shipment).publish(folder);
      getLog().info("Packaged " + zip);
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot package " + address + ": " + e, e);
    }
  }

  private List<Artifact> jars() throws MojoFailureException {
    List<Artifact> jars = new ArrayList<>(List.of(project.getArtifact()));
    project.getArtifacts().stream()
        .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath())
        .forEach(jars::add);
    for (Artifact jar : jars) {
      if (jar.getFile() == null || !jar.getFile().isFile()) {
        throw new MojoFailureException(
            jar.getArtifactId() + " has no jar yet. Run \"mvn package tenon:ship\".");
      }
    }
    return jars;
  }
}
