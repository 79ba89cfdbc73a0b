package dev.tenon.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReferencePagesTest {
  @TempDir Path folder;

  @Test
  void eachPartGetsAPageWithItsRulesAndItsExample() throws IOException {
    Path example = Files.createDirectories(folder.resolve("examples/functions/add"));
    Files.writeString(example.resolve("function.tf"), "\uFEFFoutput \"o\" {\r\n}\r\n");
    Path docs = folder.resolve("docs");

    Host.thing(ConstraintsTest.Combined.class, new Changeable<>())
        .resource("job", OperationsTest.Job.class, shared -> new Changeable<>())
        .resource("login", TypesTest.Login.class, shared -> new Changeable<>())
        .resource("bucket", MigrationTest.Bucket.class, shared -> new Changeable<>())
        .list(
            MigrationTest.Bucket.class,
            MigrationTest.Filter.class,
            shared -> (filter, call) -> Stream.empty())
        .dataSource("", OtherKindsTest.Image.class, shared -> (config, call) -> config)
        .ephemeral("lease", OtherKindsTest.Lease.class, shared -> (config, call) -> config)
        .action("restart", OtherKindsTest.Restart.class, shared -> (config, call) -> {})
        .function("add", OtherKindsTest.Add.class)
        .build()
        .serve("--docs", docs.toString());

    Map.of(
            "index.md", "# acme Provider",
            "resources/thing.md", "Set at least one of `host`, `network.cidr`.",
            "resources/job.md",
                "- `create` (string) How long a create may take. The default is `20m`.",
            "resources/login.md", "- `pin` (string) **Deprecated.** Use password. The old way.",
            "resources/bucket.md", "The `identity` of an `import` block has `region`, `name`.",
            "list-resources/bucket.md", "- `region` (string) Its length is at least 2.",
            "data-sources/acme.md", "### Read-Only\n\n- `tags` (list(string))",
            "ephemeral-resources/lease.md", "- `token` (string, sensitive)",
            "actions/restart.md", "- `force` (bool) The default is `false`.",
            "functions/add.md",
                "```terraform\noutput \"o\" {\n}\n```\n\n## Signature\n\n```text\nadd(unit string, numbers number...)")
        .forEach((page, text) -> assertThat(docs.resolve(page)).content(UTF_8).contains(text));
  }
}
