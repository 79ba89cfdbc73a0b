package dev.tenon.maven.internal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Plugin;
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
  private static final Pattern SKIPPED = Pattern.compile("<skip(Tests)?>true<");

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

  /**
   * JDKs, or their {@code jmods} folders, for more platforms. One for this machine's platform takes
   * the place of the JDK that runs Maven.
   */
  @Parameter(property = "tenon.jdks")
  private List<File> jdks = List.of();

  @Parameter(defaultValue = "${skipTests}", readonly = true)
  private boolean skipTests;

  @Parameter(defaultValue = "${maven.test.skip}", readonly = true)
  private boolean skipTestBuild;

  /** The root of the mirror that is written. */
  @Parameter(property = "tenon.mirror", defaultValue = "${project.build.directory}/mirror")
  private File mirror;

  @Parameter(defaultValue = "${project}", readonly = true)
  private MavenProject project;

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    Map<JdkModules, Shipment> shipments = new LinkedHashMap<>();
    for (JdkModules jdk : JdkModules.of(jdks.stream().map(File::toPath).toList())) {
      shipments.put(jdk, Shipment.of(address, version, jdk.platform()));
    }
    try {
      List<Artifact> jars = jars();
      refuseUnrunTests();
      ship(shipments, jars);
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot package " + address + ": " + e, e);
    }
  }

  /** Only the first package can run here, and so the others take its list of classes. */
  private void ship(Map<JdkModules, Shipment> shipments, List<Artifact> jars)
      throws IOException, MojoFailureException {
    Set<String> modules = new HashSet<>(addModules);
    modules.addAll(
        TrimmedRuntime.modulesUsedBy(jars.stream().map(jar -> jar.getFile().toPath()).toList()));
    Image rehearsed = null;
    for (Map.Entry<JdkModules, Shipment> each : shipments.entrySet()) {
      Shipment shipment = each.getValue();
      Path folder = shipment.unpackedIn(Path.of(project.getBuild().getDirectory(), "plugins"));
      Image image = Image.layOut(folder, shipment.executable(), mainClass, jars);
      TrimmedRuntime.link(each.getKey(), modules, image.runtime());
      if (rehearsed == null) {
        Rehearsal.run(image, address);
        rehearsed = image;
      } else {
        Files.copy(rehearsed.classList(), image.classList());
      }
      getLog().info("Packaged " + new Mirror(mirror.toPath(), shipment).publish(folder));
    }
  }

  private void refuseUnrunTests() throws IOException, MojoFailureException {
    Plugin surefire = project.getPlugin("org.apache.maven.plugins:maven-surefire-plugin");
    if (surefire == null
        || skipTests
        || skipTestBuild
        || SKIPPED.matcher(String.valueOf(surefire.getConfiguration())).find()) {
      return;
    }
    UnrunTests.refuse(
        surefire.getVersion(),
        Path.of(project.getBuild().getTestOutputDirectory()),
        Path.of(project.getBuild().getDirectory(), "surefire-reports"));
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
