package dev.tenon.testkit.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.sdk.Block;
import dev.tenon.sdk.Call;
import dev.tenon.sdk.ChangesOnUpdate;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Key;
import dev.tenon.sdk.Matches;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.Resource;
import dev.tenon.testkit.pgx.Bug;
import dev.tenon.testkit.pgx.Pgx;
import dev.tenon.testkit.pgx.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The suite against the mistakes of an author, where the broken providers bend the protocol. */
class PlantedBugsTest {
  private static final String SAMPLES =
      """
      resource "pgx_role" "first" {
        name             = "app"
        comment          = "Reads orders"
        metadata         = jsonencode({ team = "shop" })
        password         = "correct horse battery"
        password_version = 1
        conformance {
          import_id     = self.name
          import_ignore = ["password_version"]
        }
      }
      resource "pgx_role" "second" {
        name  = "app"
        login = true
        grant {
          table     = "orders"
          privilege = "select"
        }
        conformance { import_id = self.name }
      }
      resource "pgx_group" "first" {
        name    = "staff"
        comment = "Some"
      }
      resource "pgx_group" "second" {
        name    = "staff"
        comment = "All"
      }
      state "pgx_role" {
        version    = 0
        attributes = { name = "app", no_login = true, oid = 7 }
        expect     = { login = false, oid = 7, grant = [] }
      }
      data "pgx_owner" "sample" { name = "app" }
      ephemeral "pgx_token" "sample" { role = "app" }
      """;

  @TempDir Path folder;
  private final Postgres server = new Postgres();

  @Test
  void theSoundProviderPassesTheRulesThatCatchTheBugs() throws IOException {
    Report report = live(Bug.NONE, SAMPLES).run();

    assertThat(report.failedRules()).as(report.text()).isEmpty();
    assertThat(rules(report, RuleResult.Status.PASSED))
        .as(report.text())
        .contains(
            "empty-plan-after-apply",
            "apply-matches-plan",
            "validate-zero",
            "function-answers",
            "unknown-planned",
            "delete-idempotent",
            "read-sees-drift",
            "upgrade-keeps-values",
            "import-matches");
    assertThat(server.roleNames()).isEmpty();
    assertThat(server.tokens()).isEmpty();
    assertThat(server.openPools()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          UPDATE_NEVER_CLEARS             | empty-plan-after-apply | comment ("Reads orders" -> null)  | clear one that is no longer set
          NO_CHANGES_ON_UPDATE            | apply-matches-plan     | at revision                       | @ChangesOnUpdate
          VALIDATOR_TAKES_FIRST_CHARACTER | validate-zero          | StringIndexOutOfBoundsException   | findings.error
          FUNCTION_ASSUMES_A_HOST         | function-answers       | NullPointerException              | ProviderException
          HOOK_ASSUMES_ALL_IS_KNOWN       | unknown-planned        | NoSuchElementException            | Proposal.planned() is empty
          DELETE_NEEDS_THE_OBJECT         | delete-idempotent      | role "app" does not exist         | IF EXISTS
          READ_RETURNS_PRIOR              | read-sees-drift        | the old value of comment          | not the prior state
          UPGRADE_INVERTS                 | upgrade-keeps-values   | login = true, where the samples   | upgrade step
          """)
  void eachBugFailsOneRuleWhichNamesItsCure(Bug bug, String rule, String symptom, String cure)
      throws IOException {
    Report report = live(bug, SAMPLES).run();

    assertThat(report.failedRules()).as(report.text()).containsExactly(rule);
    assertThat(report.text()).contains(symptom, cure).doesNotContain("correct horse");
    assertThat(server.roleNames()).isEmpty();
  }

  @Test
  void aCloseThatDoesNothingCannotBeSeen() throws IOException {
    assertThat(
            live(Bug.CLOSE_DOES_NOTHING, SAMPLES).onlyRules("ephemeral-opens").run().failedRules())
        .isEmpty();
    assertThat(server.tokens()).hasSize(1);
  }

  @Test
  void anInvalidResultStillFailsTheUpdateIfThatIsTheOnlyRule() throws IOException {
    assertThat(
            live(Bug.NO_CHANGES_ON_UPDATE, SAMPLES)
                .onlyRules("update-succeeds")
                .run()
                .failedRules())
        .containsExactly("update-succeeds");
  }

  @Test
  void withoutSettingsTheRulesForHooksAreSkippedAndThoseForAnnotationsFindTheirInputs() {
    Report report = suite(Bug.HOOK_ASSUMES_ALL_IS_KNOWN).run();

    assertThat(report.text())
        .containsPattern("skipped +unknown-planned +its plan hooks do not run");
    assertThat(rules(report, RuleResult.Status.SKIPPED))
        .contains("plan-answers", "plan-repeatable", "unknown-plan-holds");
    assertThat(rules(report, RuleResult.Status.PASSED))
        .as(report.text())
        .contains("set-keeps-computed", "plan-write-only-null");
  }

  @Test
  void aRuleThatTheSamplesGiveNothingToJudgeDoesNotPass() throws IOException {
    Report report =
        live(
                Bug.NONE,
                """
                resource "pgx_role" "only" { name = "app" }
                state "pgx_role" {
                  version    = 0
                  attributes = { name = "app", no_login = true, oid = 7 }
                }
                """)
            .run();

    assertThat(rules(report, RuleResult.Status.SKIPPED))
        .contains(
            "read-sees-drift", "upgrade-keeps-values", "import-missing", "unstored-not-needed");
    assertThat(rules(report, RuleResult.Status.PASSED)).contains("upgrade-old-state");
  }

  @Test
  void aMisspeltExpectationIsRefusedBeforeAnythingRuns() throws IOException {
    assertThatThrownBy(live(Bug.NONE, SAMPLES.replace("{ login = false", "{ logn = false"))::run)
        .hasMessageContainingAll("samples.hcl line 32", "Did you mean \"login\"?");
  }

  record None() {}

  record Network(@Matches("net-[0-9]{4}") String name, @Block Set<Subnet> subnet) {}

  record Subnet(@Key @Matches("sub-[0-9]{4}") String name, @ChangesOnUpdate Computed<String> id) {}

  record Networks() implements Resource<Network> {
    @Override
    public Network create(Network planned, Call call) {
      throw new AssertionError("No live rule was asked for.");
    }

    @Override
    public Optional<Network> read(Network prior, Call call) {
      return Optional.of(prior);
    }

    @Override
    public Network update(Network prior, Network planned, Call call) {
      return planned;
    }

    @Override
    public void delete(Network prior, Call call) {}
  }

  @Test
  void theSamplesGiveTheInputsThatCannotBeGuessed() throws IOException {
    Conformance suite =
        Conformance.of(
                Provider.named("net", None.class, none -> "")
                    .resource("network", Network.class, unused -> new Networks())
                    .build())
            .onlyRules("set-keeps-computed");
    Path samples =
        Files.writeString(
            folder.resolve("net.hcl"),
            """
            resource "net_network" "first" {
              name = "net-0001"
              subnet { name = "sub-0001" }
            }
            resource "net_network" "second" {
              name = "net-0001"
              subnet { name = "sub-0002" }
            }
            """);

    assertThat(rules(suite.run(), RuleResult.Status.SKIPPED)).containsExactly("set-keeps-computed");
    assertThat(rules(suite.live(samples).run(), RuleResult.Status.PASSED))
        .containsExactly("set-keeps-computed");
  }

  private Conformance suite(Bug bug) {
    return Conformance.of(Pgx.with(bug, Map.of("main", server)));
  }

  private Conformance live(Bug bug, String samples) throws IOException {
    return suite(bug).live(Files.writeString(folder.resolve("samples.hcl"), samples));
  }

  private static List<String> rules(Report report, RuleResult.Status status) {
    return report.results().stream()
        .filter(it -> it.status() == status)
        .map(RuleResult::rule)
        .toList();
  }
}
