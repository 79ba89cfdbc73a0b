package dev.tenon.build;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tenon.client.internal.workdir.Release;
import dev.tenon.testing.Checkout;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.config.Options;
import japicmp.filter.JavadocLikePackageFilter;
import japicmp.model.JApiClass;
import japicmp.output.OutputFilter;
import japicmp.output.stdout.StdoutOutputGenerator;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the public API to what it was when {@code packaging/api-baseline} last changed. */
class PublicApiIT {
  private static final String BASELINE = "packaging/api-baseline";

  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path scratch;

  @Test
  void nothingPublicHasBrokenSinceTheBaseline() throws IOException {
    Path root = Checkout.root();
    assumeTrue(Files.exists(root.resolve(".git")), "the baseline is in the git history");
    assumeFalse(
        Shell.ok(root, "git status --porcelain $1", BASELINE).out().contains(BASELINE),
        "the baseline is being moved");
    Shell.ok(
        root,
        "git archive \"$(git log -1 --format=%H -- $1)\" | tar -xf - -C \"$2\"",
        BASELINE,
        scratch);

    Path promised =
        publicJar(
            "promised", withPublicPackages(scratch).stream().map(MavenModule::sources).toList());
    List<Path> built = withPublicPackages(root).stream().map(MavenModule::jar).toList();

    assertThat(breaks(promised, built))
        .as("Breaking changes. If they are meant, say so in " + BASELINE)
        .isEmpty();
  }

  @Test
  void aRemovalOrANewDutyIsABreakAndAnAdditionIsNot() throws IOException {
    Path before = sample("before", "void create(); default void read() {}");
    assertThat(breaks(before, List.of(sample("removed", "void create();"))))
        .contains("REMOVED METHOD", "read()");
    assertThat(
            breaks(
                before,
                List.of(sample("duty", "void create(); default void read() {} void more();"))))
        .contains("more()");
    assertThat(
            breaks(
                before,
                List.of(
                    sample(
                        "added", "void create(); default void read() {} static void more() {}"))))
        .isEmpty();
  }

  private static List<MavenModule> withPublicPackages(Path root) throws IOException {
    List<MavenModule> found = new ArrayList<>();
    for (MavenModule module : MavenModule.in(root)) {
      if (module.packages().stream().anyMatch(name -> !name.contains(".internal"))) {
        found.add(module);
      }
    }
    assertThat(found).extracting(MavenModule::artifact).contains("tenon-server");
    return found;
  }

  private Path sample(String name, String members) throws IOException {
    Path sources = scratch.resolve(name + "-sources");
    Files.writeString(
        Files.createDirectories(sources.resolve("dev/tenon/sample")).resolve("Thing.java"),
        "package dev.tenon.sample; public interface Thing { " + members + " }");
    return publicJar(name, List.of(sources));
  }

  /** Compiles the public packages alone. The internal ones are only read, for their signatures. */
  private Path publicJar(String name, List<Path> roots) throws IOException {
    Path classes = scratch.resolve(name);
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-d",
                classes.toString(),
                "-cp",
                CLASS_PATH,
                "-encoding",
                "UTF-8",
                "-proc:none",
                "-implicit:none",
                "-Xprefer:source",
                "-sourcepath",
                roots.stream().map(Path::toString).collect(joining(File.pathSeparator))));
    for (Path root : roots) {
      Shell.find(root, ".java").stream()
          .filter(file -> !root.relativize(file).toString().contains("/internal/"))
          .forEach(file -> arguments.add(file.toString()));
    }
    run("javac", arguments);
    Path jar = scratch.resolve(name + ".jar");
    run("jar", List.of("cf", jar.toString(), "-C", classes.toString(), "."));
    return jar;
  }

  private static void run(String tool, List<String> arguments) {
    StringWriter output = new StringWriter();
    PrintWriter printer = new PrintWriter(output);
    int status =
        ToolProvider.findFirst(tool)
            .orElseThrow()
            .run(printer, printer, arguments.toArray(String[]::new));
    assertThat(status).as("%s", output).isZero();
  }

  /** japicmp's report on the classes that broke, or "". */
  private static String breaks(Path before, List<Path> after) {
    JarArchiveComparatorOptions comparison = new JarArchiveComparatorOptions();
    comparison.getClassPathEntries().addAll(List.of(CLASS_PATH.split(File.pathSeparator)));
    comparison.getFilters().getExcludes().add(new JavadocLikePackageFilter("*.internal", false));
    List<JApiClass> broken =
        new ArrayList<>(
            new JarArchiveComparator(comparison)
                .compare(archives(List.of(before)), archives(after)));
    Options report = Options.newDefault();
    report.setOutputOnlyModifications(true);
    // Drops the members that no caller can see, such as a package's own constructors.
    new OutputFilter(report).filter(broken);
    broken.removeIf(type -> type.isBinaryCompatible() && type.isSourceCompatible());
    return broken.isEmpty() ? "" : new StdoutOutputGenerator(report, broken).generate();
  }

  private static List<JApiCmpArchive> archives(List<Path> jars) {
    return jars.stream().map(jar -> new JApiCmpArchive(jar.toFile(), Release.VERSION)).toList();
  }
}
