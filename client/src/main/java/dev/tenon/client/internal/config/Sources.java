package dev.tenon.client.internal.config;

import dev.tenon.proto.internal.diagnostic.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The files that a configuration is read from. Paths start at the working directory and use "/".
 * Both methods throw {@code DiagnosticException}.
 */
public interface Sources {
  /** The names of the files in a directory, sorted, without its subdirectories. */
  List<String> list(String directory);

  /** The file, with {@code path} as its name. */
  SourceFile read(String path);

  static Sources in(Path workingDirectory) {
    return new DiskSources(workingDirectory);
  }

  /** A snapshot: the text of each of {@link Configuration#files} under its name. */
  static Sources of(Map<String, String> texts) {
    return new SnapshotSources(Map.copyOf(texts));
  }
}
