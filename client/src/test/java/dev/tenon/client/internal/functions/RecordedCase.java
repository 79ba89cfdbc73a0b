package dev.tenon.client.internal.functions;

import java.io.IOException;
import java.util.List;

/**
 * An expression and what OpenTofu makes of it, in {@link Notation}. In a file the two are separated
 * by a tab. Those of the topic "differences" are where Tenon means to give another answer.
 */
record RecordedCase(String expression, String outcome) {
  static List<String> topics() {
    return List.of(
        "arguments collections differences encoding files format marks network numbers regex strings time unknowns yaml"
            .split(" "));
  }

  static List<RecordedCase> about(String topic) throws IOException {
    return Workbench.lines(topic + ".tsv").stream()
        .map(line -> line.split("\t"))
        .map(columns -> new RecordedCase(columns[0], columns[1]))
        .toList();
  }
}
