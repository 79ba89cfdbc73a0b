package dev.tenon.maven.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.lang.model.SourceVersion;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoFailureException;

/** A provider's folder as a host unpacks it: a launcher, {@code lib/} and {@code runtime/}. */
record Image(Path executable, List<Path> jars) {
  static Image layOut(Path folder, String executable, String mainClass, List<Artifact> artifacts)
      throws IOException, MojoFailureException {
    if (!SourceVersion.isName(mainClass)) {
      throw new MojoFailureException("The mainClass \"" + mainClass + "\" is not a class's name.");
    }
    if (Files.exists(folder)) {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    Path lib = Files.createDirectories(folder.resolve("lib"));
    List<Path> jars = new ArrayList<>();
    for (Artifact artifact : artifacts) {
      // The launcher sorts by name, so numbers keep Maven's order and tell namesakes apart.
      String name =
          String.format(Locale.ROOT, "%03d-%s", jars.size(), artifact.getFile().getName());
      jars.add(Files.copy(artifact.getFile().toPath(), lib.resolve(name)));
    }
    Files.writeString(lib.resolve("launch.sh"), script("launch.sh"));
    Path launcher = folder.resolve(executable);
    Files.writeString(launcher, script("provider.sh").replace("@MAIN_CLASS@", mainClass));
    Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwxr-xr-x"));
    return new Image(launcher, jars);
  }

  private static String script(String name) throws IOException {
    return Resources.toString(Resources.getResource(Image.class, name), UTF_8);
  }

  Path runtime() {
    return executable.resolveSibling("runtime");
  }

  Path classList() {
    return executable.resolveSibling("lib/classes.list");
  }
}
