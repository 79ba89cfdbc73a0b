package dev.tenon.client.internal.hcl.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParserFuzzerTest {
  @ParameterizedTest
  @ValueSource(strings = {"untidy.tf", "sample.tf.json"})
  void damagedFilesGiveAResultOrADiagnostic(String sample) {
    String[] pieces = Samples.read(sample).split("\n\n");
    Random random = new Random(1);
    for (int round = 0; round < 3000; round++) {
      StringBuilder text = new StringBuilder(pieces[random.nextInt(pieces.length)]).append('\n');
      String donor = pieces[random.nextInt(pieces.length)];
      for (int edits = random.nextInt(3); edits >= 0; edits--) {
        int at = random.nextInt(text.length());
        int from = random.nextInt(donor.length());
        int to = Math.min(donor.length(), from + random.nextInt(6));
        text.replace(at, at + random.nextInt(3), donor.substring(from, to));
      }
      assertThatCode(() -> ParserFuzzer.fuzzerTestOneInput(text.toString().getBytes(UTF_8)))
          .as(text.toString())
          .doesNotThrowAnyException();
    }
  }
}
