package dev.tenon.processor.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Runs of javac with all its warnings on, into one folder that is also on the class path. */
final class Compilation {
  private static final String HEAD =
      "package acme; import dev.tenon.sdk.*; import dev.tenon.value.Value; import java.util.*;"
          + " import java.time.*; import java.util.concurrent.Callable; ";

  private final Path folder;
  private final List<Path> sources = new ArrayList<>();

  Compilation(Path folder) {
    this.folder = folder;
  }

  /** The text starts on line 1, after the package and the usual imports. */
  Compilation with(String name, String text) throws IOException {
    sources.add(Files.writeString(folder.resolve(name + ".java"), HEAD + text));
    return this;
  }

  /** Compiles what was added since the last time, and gives lines such as "A.java:3 text". */
  List<String> process(Processor... others) throws IOException {
    List<Processor> all = new ArrayList<>(List.of(new RecordProcessor(), new AnnotationClaim()));
    all.addAll(List.of(others));
    return compile(all);
  }

  Compilation withoutProcessor() throws IOException {
    assertThat(compile(List.of())).isEmpty();
    return this;
  }

  private List<String> compile(List<Processor> processors) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    String out = Files.createDirectories(folder.resolve("out")).toString();
    String path = out + File.pathSeparator + System.getProperty("java.class.path");
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
      List<String> options = List.of("-Xlint:all,-path", "-implicit:none", "-d", out, "-cp", path);
      JavaCompiler.CompilationTask task =
          javac.getTask(
              null, files, found, options, null, files.getJavaFileObjectsFromPaths(sources));
      task.setProcessors(processors);
      task.call();
    }
    sources.clear();
    return found.getDiagnostics().stream().map(Compilation::line).toList();
  }

  private static String line(Diagnostic<? extends JavaFileObject> found) {
    String place =
        found.getSource() == null
            ? ""
            : Path.of(found.getSource().toUri()).getFileName() + ":" + found.getLineNumber() + " ";
    return place + found.getMessage(Locale.ROOT);
  }

  boolean wrote(String name) {
    return Files.exists(folder.resolve("out/acme/" + name + ".class"));
  }

  /** Runs a compiled {@code Callable}. */
  Object call(String name) throws Exception {
    URL[] path = {folder.resolve("out").toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, getClass().getClassLoader())) {
      var constructor = loader.loadClass("acme." + name).getDeclaredConstructor();
      constructor.setAccessible(true);
      return ((Callable<?>) constructor.newInstance()).call();
    }
  }
}
