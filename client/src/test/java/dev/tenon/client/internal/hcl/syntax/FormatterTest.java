package dev.tenon.client.internal.hcl.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.proto.internal.diagnostic.SourceFile;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatterTest {
  private static String format(String text) {
    return Formatter.format(new SourceFile("main.tf", text));
  }

  @Test
  void givesTheCanonicalText() {
    assertThat(format(Samples.read("untidy.tf"))).isEqualTo(Samples.read("tidy.tf"));
  }

  @Test
  void leavesCanonicalTextAlone() {
    assertThat(format(Samples.read("tidy.tf"))).isEqualTo(Samples.read("tidy.tf"));
  }

  @Test
  void givesTheBytesOfOpenTofuHoweverTheFileIsSpaced(@TempDir Path directory) throws IOException {
    String untidy = Samples.read("untidy.tf");
    List<String> texts =
        List.of(
            untidy,
            untidy.replace("\n", "\r\n"),
            untidy.replace(" ", "\t"),
            untidy.replace("\n", "\n   "),
            untidy.replace(",", " , ").strip(),
            "",
            "  ",
            "a=1\t",
            "# no line end");
    Cli tofu = new Cli(Peers.tofu(), directory);
    for (int i = 0; i < texts.size(); i++) {
      tofu.write(i + ".tf", texts.get(i));
    }

    tofu.ok("fmt");

    for (int i = 0; i < texts.size(); i++) {
      assertThat(format(texts.get(i))).isEqualTo(Files.readString(directory.resolve(i + ".tf")));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a = b[true]\n", "a \"b$c\" {}\n", "a /* why */ \"b\" {}\n"})
  void keepsWhatOpenTofuDrops(String text) {
    assertThat(format(text)).isEqualTo(text);
  }
}
