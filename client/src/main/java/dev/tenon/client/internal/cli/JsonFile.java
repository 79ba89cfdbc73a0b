package dev.tenon.client.internal.cli;

import dev.tenon.client.internal.state.PrivateFiles;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;

/** The file of {@code -json-into}. It may be a pipe. */
final class JsonFile {
  private JsonFile() {}

  /** Privately, as the JSON of a state or a plan holds its secrets. */
  static PrintWriter open(Invocation invocation) throws IOException {
    if (invocation.arguments().isOn(Flags.JSON)) {
      throw CommandArguments.conflict(Flags.JSON, Flags.JSON_INTO);
    }
    Path file = invocation.resolve(invocation.arguments().value(Flags.JSON_INTO));
    return new PrintWriter(PrivateFiles.newWriter(file));
  }

  /** The work is done and stored by now, so a file that fell short only warns. */
  static void close(PrintWriter file, Invocation invocation) {
    file.close();
    if (file.checkError()) {
      invocation.notify(
          Diagnostic.warning(
              "Incomplete JSON log", "Not all could be written to the file of -json-into."));
    }
  }
}
