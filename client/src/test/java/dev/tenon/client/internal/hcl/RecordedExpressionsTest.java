package dev.tenon.client.internal.hcl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.client.internal.functions.Notation;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordedExpressionsTest {
  @Test
  void operatorsLoopsSplatsAndTemplatesGiveWhatOpenTofuGives() throws IOException {
    List<String> lines;
    try (InputStream file = getClass().getResourceAsStream("expressions.tsv")) {
      lines = new String(file.readAllBytes(), UTF_8).lines().skip(2).toList();
    }

    assertThat(lines)
        .isNotEmpty()
        .allSatisfy(
            line -> assertThat(outcome(line.split("\t")[0])).isEqualTo(line.split("\t")[1]));
  }

  private static String outcome(String written) {
    try {
      String text = written.replace('⏎', '\n').replace('␍', '\r').replace('→', '\t');
      return Notation.of(Examples.value(text + "\n"));
    } catch (DiagnosticException refused) {
      return "error";
    }
  }
}
