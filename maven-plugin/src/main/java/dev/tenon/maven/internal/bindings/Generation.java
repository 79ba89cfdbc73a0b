package dev.tenon.maven.internal.bindings;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.tenon.client.Plugin;
import dev.tenon.client.Problem;
import dev.tenon.client.TenonException;
import dev.tenon.client.internal.workdir.Executables;
import dev.tenon.client.internal.workdir.Release;
import dev.tenon.client.internal.workdir.Sha256;
import dev.tenon.proto.internal.diagnostic.Suggestions;
import dev.tenon.proto.internal.text.Quoting;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** One execution of the goal. What the user can mend is a {@code TenonException}. */
record Generation(
    Path executable,
    Map<String, String> environment,
    String packageName,
    List<String> resources,
    List<String> dataSources) {
  private static final Pattern NEEDED_TO_START =
      Pattern.compile("PATH|HOME|JAVA_HOME|TMPDIR|LANG|LC_.*|XDG_.*|(DY)?LD_.*|TF_LOG.*");

  /** Returns a line for the log. */
  String update(SourceFolder folder) throws IOException {
    if (!SourceVersion.isName(packageName)) {
      throw invalid(Quoting.quote(packageName) + " is not the name of a Java package.");
    }
    if (!Files.isRegularFile(executable)) {
      throw invalid("The provider's executable, " + executable + ", is not a file.");
    }
    if (resources.isEmpty() && dataSources.isEmpty()) {
      throw invalid("List the types to generate in <resources> or <dataSources>.");
    }
    String inputs = inputs();
    if (!Executables.isScript(executable) && folder.isCurrent(inputs)) {
      return "The bindings in " + packageName + " are up to date";
    }
    try (Plugin plugin = Plugin.launch(executable, cleanEnvironment())) {
      SortedSet<String> types = matching(resources, plugin.resourceTypes(), "resource type");
      SortedSet<String> sources = matching(dataSources, plugin.dataSources(), "data source");
      folder.replace(new ProviderFiles(plugin, packageName).write(types, sources), inputs);
      return "Generated bindings in %s (resource types: %s, data sources: %s)"
          .formatted(packageName, types.size(), sources.size());
    }
  }

  private String inputs() throws IOException {
    URL generator = Generation.class.getProtectionDomain().getCodeSource().getLocation();
    return List.of(
            Release.VERSION,
            Files.getLastModifiedTime(Path.of(URI.create(generator.toString()))),
            Sha256.of(executable),
            new TreeMap<>(environment),
            packageName,
            resources,
            dataSources)
        .toString();
  }

  /**
   * Some providers call a required argument optional while a variable holds its default. With the
   * variables empty, every machine generates the same.
   */
  private Map<String, String> cleanEnvironment() {
    Map<String, String> clean = new HashMap<>();
    for (String name : System.getenv().keySet()) {
      if (!NEEDED_TO_START.matcher(name).matches()) {
        clean.put(name, "");
      }
    }
    clean.put("TENON_SCHEMA_CACHE", "off");
    // Maven gives null for an empty element.
    environment.forEach((name, value) -> clean.put(name, Objects.toString(value, "")));
    return clean;
  }

  private static SortedSet<String> matching(List<String> listed, Set<String> all, String noun) {
    SortedSet<String> found = new TreeSet<>();
    for (String entry : listed) {
      String wanted = Objects.toString(entry, "");
      Pattern pattern =
          Pattern.compile(
              Stream.of(wanted.split("\\*", -1)).map(Pattern::quote).collect(joining(".*")));
      List<String> matches = all.stream().filter(pattern.asMatchPredicate()).toList();
      if (matches.isEmpty()) {
        throw invalid(
            "The provider has no %s named %s.%s"
                .formatted(noun, Quoting.quote(wanted), suggestion(wanted, all)));
      }
      found.addAll(matches);
    }
    return found;
  }

  private static String suggestion(String wanted, Set<String> all) {
    String prefixed =
        all.stream()
            .filter(type -> type.endsWith("_" + wanted))
            .min(comparingInt(String::length))
            .orElse(wanted);
    return Quoting.printable(Suggestions.didYouMean(prefixed, all));
  }

  private static TenonException invalid(String detail) {
    return new TenonException(new Problem(true, "Cannot generate bindings", detail, ""));
  }
}
