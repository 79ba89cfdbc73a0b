package dev.tenon.client.internal.functions;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecordedCasesTest {
  @TempDir Path directory;

  @ParameterizedTest
  @MethodSource("dev.tenon.client.internal.functions.RecordedCase#topics")
  void givesTheValuesTypesUnknownsAndErrorsOfOpenTofu(String topic) throws IOException {
    assertThat(disagreements(topic)).isEmpty();
  }

  @Test
  void nothingDependsOnTheLocaleOrTheTimeZone() throws IOException {
    Locale locale = Locale.getDefault();
    TimeZone zone = TimeZone.getDefault();
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
      for (String language : List.of("tr-TR", "ar-EG")) {
        Locale.setDefault(Locale.forLanguageTag(language));
        for (String topic : List.of("encoding", "format", "strings", "time", "yaml")) {
          assertThat(disagreements(topic)).as(language).isEmpty();
        }
      }
    } finally {
      Locale.setDefault(locale);
      TimeZone.setDefault(zone);
    }
  }

  private List<String> disagreements(String topic) throws IOException {
    Workbench bench = Workbench.planning(directory);
    List<RecordedCase> cases = RecordedCase.about(topic);
    assertThat(cases).isNotEmpty();
    List<String> found = new ArrayList<>();
    for (RecordedCase expected : cases) {
      String outcome = bench.outcome(expected.expression());
      if (!outcome.equals(expected.outcome())) {
        found.add(expected + " gave " + outcome);
      }
    }
    return found;
  }
}
