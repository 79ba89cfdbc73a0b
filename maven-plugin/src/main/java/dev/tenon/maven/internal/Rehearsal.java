package dev.tenon.maven.internal;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.plugin.Launch;
import dev.tenon.proto.internal.plugin.PluginProcess;
import dev.tenon.proto.internal.wire.RemoteProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.maven.plugin.MojoFailureException;

/**
 * Asks a packaged provider for its schema. That shows that it starts on its own runtime, and which
 * classes belong in its class archive.
 */
final class Rehearsal {
  private Rehearsal() {}

  static void run(Image image, String name) throws IOException, MojoFailureException {
    Path scratch = Files.createTempDirectory("tenon-rehearsal");
    try {
      Path records = Files.createDirectory(scratch.resolve("loaded"));
      Map<String, String> environment = new HashMap<>(System.getenv());
      environment.remove("TF_DISABLE_PLUGIN_TLS");
      environment.put("TENON_RECORD_CLASSES", records.toString());
      environment.put("XDG_CACHE_HOME", scratch.toString());
      fetchSchema(Launch.of(name, image.executable(), environment));
      Set<String> classes = new LinkedHashSet<>();
      for (Path record : MoreFiles.listFiles(records)) {
        Files.readAllLines(record).stream()
            .filter(line -> !line.contains(" source: "))
            .forEach(line -> classes.add(line.replaceFirst(" id: .*", "")));
      }
      classes.add("# spare");
      for (Path jar : image.jars()) {
        if (jar.equals(image.jars().get(0)) || jar.getFileName().toString().contains("-tenon-")) {
          classes.addAll(classesOf(jar));
        }
      }
      Files.write(image.classList(), classes);
    } finally {
      MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private static void fetchSchema(Launch launch) throws MojoFailureException {
    try (PluginProcess process = PluginProcess.start(launch)) {
      for (Diagnostic problem :
          RemoteProvider.of(launch.name(), process).schema().join().diagnostics()) {
        if (problem.isError()) {
          throw new MojoFailureException(problem.summary() + ": " + problem.detail());
        }
      }
    }
  }

  private static List<String> classesOf(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.endsWith(".class") && !name.contains("-"))
          .map(name -> name.substring(0, name.length() - ".class".length()))
          .toList();
    }
  }
}
