package dev.tenon.client.internal.backend;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The surroundings of a backend.
 *
 * @param directory the working directory, against which relative paths are resolved
 * @param dataDirectory {@code .terraform}, or {@code TF_DATA_DIR}
 * @param notices gets warnings as they arise, such as that work was recovered from a journal
 */
public record BackendContext(
    Path directory,
    Path dataDirectory,
    Map<String, String> environment,
    Consumer<Diagnostic> notices) {

  /** An environment variable, or "". */
  String variable(String name) {
    return environment.getOrDefault(name, "");
  }
}
