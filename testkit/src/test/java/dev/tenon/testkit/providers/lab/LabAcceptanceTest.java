package dev.tenon.testkit.providers.lab;

import static dev.tenon.testkit.junit.Core.OPENTOFU;
import static dev.tenon.testkit.junit.Core.TENON;
import static dev.tenon.testkit.junit.Core.TERRAFORM;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testkit.junit.Acceptance;
import dev.tenon.testkit.junit.Plan;
import dev.tenon.testkit.junit.State;
import dev.tenon.testkit.junit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.RegisterExtension;

class LabAcceptanceTest {
  @RegisterExtension
  static final Acceptance LAB = Acceptance.of(LabProvider.PROVIDER).on(TENON, OPENTOFU, TERRAFORM);

  @BeforeEach
  void keepTheServiceInTheWorkspace(Workspace work) {
    work.write("provider.tf", "provider \"lab\" { dir = abspath(path.root) }");
  }

  @TestTemplate
  void growingOneRegionLeavesTheOthersAlone(Workspace work) {
    String nodes = "replication_specs[*].regions_config[\"EU\"].electable_nodes";
    work.use("cluster.tf").apply(Map.of("eu_nodes", 3));

    Plan plan = work.plan(Map.of("eu_nodes", 5));

    assertThat(plan).updates("lab_cluster.main").changingOnly(nodes);
    assertThat(plan.apply()).has("lab_cluster.main", nodes, 5);
    work.verifyImport("lab_cluster.main");
  }

  @TestTemplate
  void zerosClearWhatTheServiceChose(Workspace work) {
    assertThat(work.configure("resource \"lab_server\" \"s\" {}").apply())
        .has("lab_server.s", "name", "unnamed")
        .has("lab_server.s", "tags", Map.of("managed", "lab"))
        .has("lab_server.s", "subnets[\"default\"].cidr", "10.0.0.0/24");

    work.configure(
        """
        resource "lab_server" "s" {
          name    = ""
          age     = 0
          subnets = []
        }
        """);

    assertThat(work.apply())
        .has("lab_server.s", "name", "")
        .has("lab_server.s", "age", 0)
        .has("lab_server.s", "subnets", List.of())
        .has("lab_server.s", "aliases", List.of("default"));
  }

  @TestTemplate
  void anEditedFileIsDriftAndADeletedOneIsMadeAgain(Workspace work) throws IOException {
    State state = work.configure("resource \"lab_server\" \"s\" { name = \"web\" }").apply();
    String id = state.get("lab_server.s", "id").asString();
    Path file = work.directory().resolve("lab_server/" + id + ".json");

    Files.writeString(file, Files.readString(file).replace("\"web\"", "\"edited\""));
    assertThat(work.plan())
        .findsDriftIn("lab_server.s")
        .updates("lab_server.s")
        .changingOnly("name")
        .with("name", "web");

    Files.delete(file);
    assertThat(work.plan()).creates("lab_server.s").withUnknown("id");
  }

  @TestTemplate
  void aRouteNeedsADestinationOnlyIfItHasInstances(Workspace work) {
    work.configure(
        """
        variable "routes" {}
        resource "lab_route" "r" { count = var.routes }
        """);

    assertThat(work.plan(Map.of("routes", 0))).isEmpty();
    assertThat(work.failToPlan(Map.of("routes", 1))).contains("destination_prefix_list_id");
  }

  @TestTemplate
  void renamingADatabaseReplacesIt(Workspace work) {
    work.configure(
        """
        variable "name" {}
        resource "lab_database" "d" {
          name     = var.name
          password = "hunter2"
        }
        output "name" { value = lab_database.d.name }
        """);
    assertThat(work.apply(Map.of("name", "a")))
        .hasMatch("lab_database.d", "endpoint", "db-.*\\.lab\\.example\\.com")
        .hasOutput("name", "a");
    work.verifyImport("lab_database.d", "password", "admin_token");

    assertThat(work.plan(Map.of("name", "b")))
        .replaces("lab_database.d")
        .withUnknown("endpoint")
        .withSensitive("password");
  }
}
