package dev.tenon.client.internal.functions;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FunctionLimitsTest {
  private static final List<Value> GIVEN =
      List.of(
          Value.of("a\n".repeat(10_000)),
          Value.of("[".repeat(100_000)),
          Value.of("9".repeat(100_000)),
          Value.of(aliasesOfAliases()));

  @TempDir Path directory;

  private static String aliasesOfAliases() {
    return IntStream.range(1, 60)
        .mapToObj(i -> "- &n" + i + " [*n" + (i - 1) + ", *n" + (i - 1) + "]\n")
        .collect(Collectors.joining("", "- &n0 x\n", ""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "range(1e9)",
        "range(0, 1, 0)",
        "setproduct(range(1000), range(1000), range(1000), range(1000))",
        "indent(1e12, a)",
        "indent(100000, a)",
        "replace(a, \"a\", a)",
        "replace(a, \"\", a)",
        "replace(a, \"/a/\", a)",
        "join(a, split(\"\", a))",
        "format(\"%999999999999s\", 1)",
        "format(\"%.999999999f\", 1)",
        "formatlist(\"%999999s\", range(1000))",
        "jsondecode(b)",
        "yamldecode(b)",
        "jsondecode(c)",
        "yamldecode(c)",
        "yamldecode(d)",
        "jsondecode(\"1e999999999\")",
        "yamldecode(\"1e999999999\")",
        "tonumber(\"1e999999999\")",
        "parseint(c, 10)",
        "parseint(substr(c, 0, 9000), 62)",
        "regex(\"((a{1000}){1000}){1000}\", a)",
        "regex(replace(substr(b, 0, 9000), \"[\", \"(\"), a)",
        "fileset(\".\", replace(substr(c, 0, 40), \"9\", \"{a,b}\"))",
        "templatefile(\"self.tpl\", {})"
      })
  void refusesWorkPastALimitByName(String source) throws IOException {
    Files.writeString(directory.resolve("self.tpl"), "${templatefile(\"self.tpl\", {})}".repeat(2));
    Workbench bench = Workbench.planning(directory);
    assertThatThrownBy(() -> bench.evaluate(source, GIVEN))
        .isInstanceOf(DiagnosticException.class)
        .hasMessageContaining("limit");
  }
}
