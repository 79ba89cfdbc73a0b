package dev.tenon.build;

import dev.tenon.client.internal.workdir.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A module that the root pom lists. */
record MavenModule(Path folder, String artifact) {
  /** Those of a checkout, or of an export of an earlier commit. */
  static List<MavenModule> in(Path root) throws IOException {
    List<MavenModule> modules = new ArrayList<>();
    for (String folder : found(root, "<module>(.*)</module>")) {
      modules.add(
          new MavenModule(
              root.resolve(folder),
              found(root.resolve(folder), "(?m)^  <artifactId>(.*)</artifactId>").get(0)));
    }
    return modules;
  }

  /** The first group of each match in a folder's pom. */
  static List<String> found(Path folder, String pattern) throws IOException {
    return Pattern.compile(pattern)
        .matcher(Files.readString(folder.resolve("pom.xml")))
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  Path sources() {
    return folder.resolve("src/main/java");
  }

  /** The packages that have sources. */
  List<String> packages() throws IOException {
    return !Files.isDirectory(sources())
        ? List.of()
        : Shell.find(sources(), ".java").stream()
            .map(file -> sources().relativize(file.getParent()).toString().replace('/', '.'))
            .distinct()
            .toList();
  }

  Path jar() {
    return folder.resolve("target/" + artifact + "-" + Release.VERSION + ".jar");
  }
}
