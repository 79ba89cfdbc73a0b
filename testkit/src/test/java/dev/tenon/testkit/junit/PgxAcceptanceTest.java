package dev.tenon.testkit.junit;

import static dev.tenon.testkit.junit.Core.OPENTOFU;
import static dev.tenon.testkit.junit.Core.TENON;
import static dev.tenon.testkit.junit.Core.TERRAFORM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.testkit.pgx.Bug;
import dev.tenon.testkit.pgx.Pgx;
import dev.tenon.testkit.pgx.Postgres;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.opentest4j.TestAbortedException;

class PgxAcceptanceTest {
  private static final Postgres MAIN = new Postgres();
  private static final Postgres EAST = new Postgres();
  private static final Postgres WEST = new Postgres();
  private static final Map<String, Postgres> SERVERS =
      Map.of("main", MAIN, "east", EAST, "west", WEST);

  @RegisterExtension
  static final Acceptance PGX =
      Acceptance.of(Pgx.with(Bug.NONE, SERVERS)).on(TENON, OPENTOFU, TERRAFORM);

  @AfterEach
  void nothingIsLeft() {
    for (Postgres server : SERVERS.values()) {
      assertThat(server.roleNames()).isEmpty();
      assertThat(server.tokens()).isEmpty();
      assertThat(server.openPools()).isZero();
    }
  }

  @TestTemplate
  void eachProviderBlockHasItsOwnSettings(Workspace work) {
    work.write(
        "west/main.tf",
        """
        provider "pgx" { host = "west" }
        resource "pgx_role" "r" { name = "in_west" }
        """);
    work.configure(
        """
        provider "pgx" {}
        provider "pgx" {
          alias = "east"
          host  = "east"
        }
        resource "pgx_role" "main" { name = "in_main" }
        resource "pgx_role" "east" {
          provider = pgx.east
          name     = "in_east"
        }
        module "west" { source = "./west" }
        """);

    work.apply();

    assertThat(MAIN.roleNames()).containsExactly("in_main");
    assertThat(EAST.roleNames()).containsExactly("in_east");
    assertThat(WEST.roleNames()).containsExactly("in_west");
    if (work.core() == OPENTOFU) {
      assertThatThrownBy(() -> work.verifyImportByIdentity("pgx_role.east"))
          .isInstanceOf(TestAbortedException.class)
          .hasMessageContaining("cannot import by identity");
      return;
    }
    work.verifyImportByIdentity("pgx_role.east");
  }

  @TestTemplate
  void eachInstanceOfAProviderBlockHasItsOwnSettings(Workspace work) {
    work.configure(
        """
            provider "pgx" {
              alias    = "at"
              for_each = toset(["east", "west"])
              host     = each.key
            }
            resource "pgx_role" "r" {
              for_each = { east = "in_east", west = "in_west" }
              provider = pgx.at[each.key]
              name     = each.value
            }
            """);
    if (work.core() == TERRAFORM) {
      assertThatThrownBy(work::apply).hasMessageContaining("for_each");
      return;
    }

    work.apply();

    assertThat(EAST.roleNames()).containsExactly("in_east");
    assertThat(WEST.roleNames()).containsExactly("in_west");
  }

  @TestTemplate
  void objectsAreDestroyedInTheEnvironmentThatMadeThem(Workspace work) {
    work.useEnvironment(Map.of("PGX_HOST", "east")).configure(role("")).apply();
    assertThat(EAST.roleNames()).containsExactly("app");

    assertThat(work.useEnvironment(Map.of()).plan()).creates("pgx_role.r");
    work.destroy();

    assertThat(EAST.roleNames()).isEmpty();
  }

  @TestTemplate
  void anImportMayRespellAValueButNotChangeIt(Workspace work) throws Exception {
    work.configure(
            """
            resource "pgx_role" "r" {
              name     = "app"
              metadata = jsonencode({ a = 1 })
            }
            """)
        .apply();
    assertThat(MAIN.find("app").orElseThrow().metadata()).isEqualTo("{\"a\": 1}");

    work.verifyImportById("pgx_role.r", "app");

    MAIN.alterRole("app", false, null, "{\"a\":2}", Map.of());
    assertThatThrownBy(() -> work.verifyImportById("pgx_role.r", "app", "revision"))
        .hasMessageContaining("metadata: ");
    if (work.core() != OPENTOFU) {
      assertThatThrownBy(() -> work.verifyImportByIdentity("pgx_role.r", "revision"))
          .hasMessageContaining("metadata: ");
      work.verifyImportByIdentity("pgx_role.r", "revision", "metadata");
    }
  }

  @TestTemplate
  void aFunctionNeedsNoRequiredProviders(Workspace work) {
    work.write("child/main.tf", "output \"host\" { value = provider::pgx::host(\"pg://b/\") }");
    work.configure(
        """
        terraform {
          required_providers {}
        }
        module "child" { source = "./child" }
        output "hosts" { value = [provider::pgx::host("pg://a/"), module.child.host] }
        """);

    assertThat(work.apply()).hasOutput("hosts", List.of("a", "b"));
  }

  @TestTemplate
  void warningsAndEphemeralResultsAreThoseOfTheLatestStep(Workspace work) {
    String role = "resource \"pgx_role\" \"r\" {\n name = \"app\"\n login = true\n}\n";
    work.configure(role + "ephemeral \"pgx_token\" \"t\" { role = pgx_role.r.name }").apply();

    assertThat(work.warnings()).containsExactly("No password: app can log in without one.");
    assertThat(work.opened("pgx_token"))
        .isNotEmpty()
        .allMatch(it -> it.get("secret").asString().startsWith("app-"));
    assertThat(work.opened("pgx_token").toString()).doesNotContain("app-");
    assertThatThrownBy(() -> work.opened("pgx_tokn"))
        .hasMessageContaining("no ephemeral resource type");

    work.configure(role).plan();
    assertThat(work.warnings()).isEmpty();
    assertThat(work.opened("pgx_token")).isEmpty();

    String query = "list \"pgx_role\" \"all\" { provider = pgx }";
    if (work.core() == TERRAFORM) {
      assertThat(work.query(query))
          .map(identity -> identity.get("name").asString())
          .containsExactly("app");
    } else {
      assertThatThrownBy(() -> work.query(query)).isInstanceOf(TestAbortedException.class);
    }
  }

  @TestTemplate
  void whatAnOlderReleaseMadeNeedsNoChange(Workspace work) {
    work.useRelease(Pgx.firstRelease(SERVERS)).configure(role("no_login = false"));
    assertThat(work.apply()).has("pgx_role.r", "no_login", false);

    Plan plan = work.upgrade().configure(role("login = true")).plan(Map.of(), "-refresh=false");

    assertThat(plan).isEmpty();
    assertThat(work.state()).has("pgx_role.r", "no_login", false);
    assertThat(plan.apply()).has("pgx_role.r", "login", true);
  }

  @TestTemplate
  void aStateFileIsUpgradedWhateverSourceItNames(Workspace work) throws Exception {
    MAIN.createRole("app");

    work.useState("first-release.json").configure(role("login = true"));

    assertThat(work.plan(Map.of(), "-refresh=false"))
        .updates("pgx_role.r")
        .changingOnly("login", "label", "revision");
    assertThat(work.apply()).has("pgx_role.r", "login", true);
    assertThatThrownBy(() -> work.useState("first-release.json"))
        .hasMessageContaining("lose track");
  }

  private static String role(String argument) {
    return "resource \"pgx_role\" \"r\" {\n name = \"app\"\n " + argument + "\n}";
  }
}
