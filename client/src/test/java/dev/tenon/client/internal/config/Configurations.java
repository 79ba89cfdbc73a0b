package dev.tenon.client.internal.config;

import dev.tenon.client.internal.address.Addresses;
import dev.tenon.client.internal.config.load.ConfigurationLoader;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Loads configurations that are written as one text, in which "--- path" starts another file. */
public final class Configurations {
  private Configurations() {}

  public static Map<String, String> files(String text) {
    Map<String, String> files = new LinkedHashMap<>();
    for (String file : ("main.tf\n" + text).split("(?m)^--- ", -1)) {
      int end = file.indexOf('\n');
      files.put(file.substring(0, end), file.substring(end + 1));
    }
    return files;
  }

  public static ConfigurationLoader loader(String text) {
    return new ConfigurationLoader(Path.of(".")).reading(Sources.of(files(text)));
  }

  public static Configuration load(String text) {
    return loader(text).load(new Diagnostics());
  }

  /** The errors that some work throws; none if it succeeds. */
  public static List<Diagnostic> errors(Runnable work) {
    try {
      work.run();
      return List.of();
    } catch (DiagnosticException e) {
      return e.diagnostics().stream().filter(Diagnostic::isError).toList();
    }
  }

  /** The lifecycle of a resource with these lines in its lifecycle block. */
  public static Lifecycle lifecycle(String lines) {
    return load("resource \"a_b\" \"c\" {\nlifecycle {\n" + lines + "\n}\n}\n")
        .resource(Addresses.configResource("a_b.c"))
        .lifecycle();
  }
}
