package dev.tenon.maven.internal;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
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

  static void link(JdkModules jdk, Set<String> needed, Path output) throws MojoFailureException {
    Set<String> modules = new TreeSet<>(needed);
    SERVICES.stream().filter(jdk::has).forEach(modules::add);
    // Line numbers are kept: a provider's author reads its stack traces.
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--add-modules",
                String.join(",", modules),
                "--output",
                output.toString(),
                "--compress=2",
                "--no-header-files",
                "--no-man-pages"));
    if (jdk.folder() != null) {
      arguments.addAll(List.of("--module-path", jdk.folder().toString()));
    }
    JdkTools.run("jlink", arguments);
  }

  /** jdeps refuses a modular jar whose optional modules are absent, so it gets bare classes. */
  static List<String> modulesUsedBy(List<Path> jars) throws IOException, MojoFailureException {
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
          JdkTools.run(
              "jdeps",
              List.of(
                  "-quiet", "--ignore-missing-deps", "--print-module-deps", classes.toString()));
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
}
