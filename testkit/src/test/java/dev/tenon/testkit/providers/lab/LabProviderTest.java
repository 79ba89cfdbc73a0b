package dev.tenon.testkit.providers.lab;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.proto.internal.plugin.PluginServer;
import dev.tenon.sdk.Json;
import dev.tenon.sdk.internal.BuiltProvider;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabProviderTest {
  private static final String SOURCE = "example.com/tenon/lab";
  private static final String EVERY_TYPE =
      """
      terraform {
        required_providers {
          lab = { source = "%s" }
        }
      }
      provider "lab" { dir = "%s" }
      resource "lab_server" "it" { name = "" }
      resource "lab_route" "it" { destination_cidr_block = "10.0.0.0/16" }
      resource "lab_noop" "it" {}
      resource "lab_database" "it" { name = "orders" }
      resource "lab_secret" "it" {
        path  = "../up"
        value = "abc"
      }
      resource "lab_cluster" "it" {
        name = "orders"
        replication_specs {
          num_shards = 1
          regions_config { region_name = "EU" }
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void eachTypeIsAFileThatCanBeImportedLookedUpAndDestroyed() throws IOException {
    Path service = folder.resolve("service");
    try (PluginServer server = PluginServer.start(BuiltProvider.serviceOf(LabProvider.PROVIDER))) {
      Cli tofu =
          new Cli(Peers.tofu(), folder)
              .with("TF_REATTACH_PROVIDERS", server.reattachJson(SOURCE))
              .with("TF_CLI_ARGS", "-no-color")
              .write("main.tf", EVERY_TYPE.formatted(SOURCE, service));
      tofu.ok("apply", "-auto-approve");

      assertThat(service.resolve("lab_secret/..%2Fup.json"))
          .content()
          .contains("\"value\":\"abc\"");
      assertThat(objects(service))
          .anySatisfy(
              file ->
                  assertThat(file)
                      .content()
                      .contains("\"age\":1,\"aliases\":[\"default\"]", "\"name\":\"\""));

      Files.delete(folder.resolve("terraform.tfstate"));
      tofu.write("imports.tf", imports(service))
          .write(
              "lookups.tf",
              """
              data "lab_route" "it" { destination_cidr_block = "10.0.0.0/16" }
              data "lab_secret" "it" { path = "../up" }
              output "found" {
                value = "${data.lab_route.it.id == lab_route.it.id} ${nonsensitive(data.lab_secret.it.value)}"
              }
              """);
      assertThat(tofu.ok("apply", "-auto-approve").text())
          .contains("5 imported, 1 added, 0 changed", "found = \"true abc\"");

      tofu.ok("destroy", "-auto-approve");
      assertThat(objects(service)).isEmpty();
    }
  }

  private static String imports(Path service) throws IOException {
    StringBuilder blocks = new StringBuilder();
    for (Path file : objects(service)) {
      String id = Json.parse(Files.readString(file)).value().get("id").asString();
      blocks.append(
          "import {\n to = %s.it\n id = \"%s\"\n}\n".formatted(file.getParent().getFileName(), id));
    }
    return blocks.toString();
  }

  private static List<Path> objects(Path service) throws IOException {
    try (Stream<Path> files = Files.walk(service)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }
}
