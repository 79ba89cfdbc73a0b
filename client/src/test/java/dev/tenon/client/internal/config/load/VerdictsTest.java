package dev.tenon.client.internal.config.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.client.internal.config.Configurations;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Which configurations are accepted. The verdicts are OpenTofu's; the words need not be. */
class VerdictsTest {
  @TempDir Path directory;

  record Case(String name, String verdict, String text) {
    Cli writtenFor(Path program, Path directory) {
      Cli cli = new Cli(program, directory);
      Configurations.files(text).forEach(cli::write);
      return cli;
    }

    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<Case> cases() throws IOException {
    try (InputStream file = VerdictsTest.class.getResourceAsStream("verdicts.txt")) {
      return Stream.of(new String(file.readAllBytes(), StandardCharsets.UTF_8).split("(?m)^=== "))
          .skip(1)
          .map(text -> text.split(" => |\n", 3))
          .map(parts -> new Case(parts[0], parts[1], parts[2]));
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void theLoaderGivesTheVerdict(Case example) {
    example.writtenFor(Path.of("tenon"), directory);

    List<Diagnostic> errors =
        Configurations.errors(() -> new ConfigurationLoader(directory).load(new Diagnostics()));

    assertThat(errors)
        .extracting(Diagnostic::summary)
        .isEqualTo(example.verdict().equals("ok") ? List.of() : List.of(example.verdict()));
    assertThat(errors).allMatch(error -> error.range() != null);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void openTofuGivesTheVerdict(Case example) {
    Cli tofu = example.writtenFor(Peers.tofu(), directory);
    boolean callsModules = example.text().contains("source");

    Cli.Result result = tofu.run(callsModules ? "get" : "validate");
    if (callsModules && result.status() == 0) {
      result = tofu.run("validate");
    }

    assertThat(result.status()).as(result.text()).isEqualTo(example.verdict().equals("ok") ? 0 : 1);
  }
}
