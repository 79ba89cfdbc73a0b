package dev.tenon.testkit.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testing.Checkout;
import dev.tenon.testkit.conformance.internal.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManualTest {
  @Test
  void theManualPinsTheTestRunnerThatTheExampleIsBuiltWith() throws IOException {
    assertThat(surefireIn("docs/acceptance-tests.md"))
        .hasSize(1)
        .isEqualTo(surefireIn("examples/keystore/pom.xml"));
  }

  private static List<String> surefireIn(String file) throws IOException {
    return Pattern.compile("maven-surefire-plugin</artifactId>\\s*<version>([^<]+)")
        .matcher(Files.readString(Checkout.root().resolve(file)))
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  @Test
  void theManualHasAParagraphForEachRuleInOrder() throws IOException {
    assertThat(
            Files.readAllLines(Checkout.root().resolve("docs/conformance.md")).stream()
                .filter(line -> line.startsWith("**`"))
                .map(line -> line.substring(3, line.indexOf("`**"))))
        .isEqualTo(Stream.of(Rule.values()).map(Rule::toString).toList());
  }
}
