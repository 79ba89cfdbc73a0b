package dev.tenon.client.internal.config.load;

import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.client.internal.config.Sources;
import dev.tenon.client.internal.hcl.Body;
import dev.tenon.client.internal.hcl.syntax.Parser;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.diagnostic.SourceFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Picks the configuration files of a directory, and parses each directory once. */
final class ModuleFiles {
  private static final List<String> SUFFIXES = List.of(".tf", ".tf.json", ".tofu", ".tofu.json");

  private final Sources sources;
  private final Consumer<ProviderSource> onProvider;
  private final Problems problems;
  private final Map<String, Declarations> directories = new HashMap<>();
  private final List<SourceFile> read = new ArrayList<>();

  ModuleFiles(Sources sources, Consumer<ProviderSource> onProvider, Problems problems) {
    this.sources = sources;
    this.onProvider = onProvider;
    this.problems = problems;
  }

  List<SourceFile> read() {
    return read;
  }

  void announce(ProviderSource source) {
    onProvider.accept(source);
  }

  Declarations declarationsIn(String directory) {
    return directories.computeIfAbsent(directory, this::parse);
  }

  private Declarations parse(String directory) {
    Set<String> names = new LinkedHashSet<>(sources.list(directory));
    List<String> chosen =
        names.stream()
            .filter(name -> isConfiguration(name) && !names.contains(tofuTwin(name)))
            .sorted(Comparator.comparing(ModuleFiles::isOverride))
            .toList();
    Declarations declarations = new Declarations(problems);
    for (String name : chosen) {
      String path = directory.equals(".") ? name : directory + "/" + name;
      SourceFile file = problems.attempt(null, () -> sources.read(path));
      if (file != null) {
        read.add(file);
        Diagnostics syntax = new Diagnostics();
        Body body = Parser.file(file, syntax);
        problems.diagnostics().addAll(syntax.list());
        // What is left of a broken file would only add errors that follow from the first.
        if (!syntax.hasErrors()) {
          declarations.add(body, isOverride(name));
        }
        declarations.settings().requirements().values().forEach(found -> announce(found.source()));
      }
    }
    declarations.settings().checkVersion();
    return declarations;
  }

  private static boolean isConfiguration(String name) {
    return !name.startsWith(".") && SUFFIXES.stream().anyMatch(name::endsWith);
  }

  /** The name of the file that would be read in place of this one, or "". */
  private static String tofuTwin(String name) {
    String suffix = suffixOf(name);
    return suffix.startsWith(".tf") ? stem(name) + suffix.replace(".tf", ".tofu") : "";
  }

  private static boolean isOverride(String name) {
    return stem(name).equals("override") || stem(name).endsWith("_override");
  }

  private static String stem(String name) {
    return name.substring(0, name.length() - suffixOf(name).length());
  }

  private static String suffixOf(String name) {
    return SUFFIXES.stream().filter(name::endsWith).findFirst().orElseThrow();
  }
}
