package dev.tenon.maven.internal;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.spi.ToolProvider;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.maven.plugin.MojoFailureException;

/** Links a Java runtime with just the modules that some jars need. */
final class TrimmedRuntime {
  /** Reached only as services, which no analysis of classes shows. TLS needs the first. */
  private static final List<String> SERVICES =
      List.of("jdk.crypto.ec", "jdk.charsets", "jdk.zipfs");

  private TrimmedRuntime() {}

  static void link(List<Path> jars, List<String> extraModules, Path output)
      throws IOException, MojoFailureException {
    Set<String> modules = new TreeSet<>(modulesUsedBy(jars));
    modules.addAll(extraModules);
    SERVICES.stream()
        .filter(name -> ModuleFinder.ofSystem().find(name).isPresent())
        .forEach(modules::add);
    // Line numbers are kept: a provider's author reads its stack traces.
    run(
        "jlink",
        "--add-modules",
        String.join(",", modules),
        "--output",
        output.toString(),
        "--compress=2",
        "--no-header-files",
        "--no-man-pages");
  }

  /** jdeps refuses a modular jar whose optional modules are absent, so it gets bare classes. */
  private static List<String> modulesUsedBy(List<Path> jars)
      throws IOException, MojoFailureException {
    Path classes = Files.createTempFile("tenon-classes", ".jar");
    try {
      try (ZipOutputStream out =
          new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(classes)))) {
        out.setLevel(Deflater.NO_COMPRESSION);
        Set<String> seen = new HashSet<>();
        for (Path jar : jars) {
          copyClasses(jar, seen, out);
        }
      }
      String found =
          run(
              "jdeps",
              "-quiet",
              "--ignore-missing-deps",
              "--print-module-deps",
              classes.toString());
      return List.of(found.strip().split(","));
    } finally {
      Files.delete(classes);
    }
  }

  private static void copyClasses(Path jar, Set<String> seen, ZipOutputStream out)
      throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : zip.stream().toList()) {
        String name = entry.getName();
        if (name.endsWith(".class") && !name.contains("-") && seen.add(name)) {
          out.putNextEntry(new ZipEntry(name));
          zip.getInputStream(entry).transferTo(out);
        }
      }
    }
  }

  private static String run(String tool, String... arguments) throws MojoFailureException {
    ToolProvider program =
        ToolProvider.findFirst(tool)
            .orElseThrow(
                () -> new MojoFailureException("Maven must run on a JDK that has " + tool + "."));
    StringWriter output = new StringWriter();
    PrintWriter printer = new PrintWriter(output);
    if (program.run(printer, printer, arguments) != 0) {
      throw new MojoFailureException(tool + " failed: " + output);
    }
    return output.toString();
  }
}
