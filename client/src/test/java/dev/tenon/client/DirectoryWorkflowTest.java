package dev.tenon.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.client.internal.cli.InProcess;
import dev.tenon.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Progress, saved plans, targets and backends, as a pipeline uses them. */
class DirectoryWorkflowTest {
  private static final String THREE =
      """
      variable "name" { default = "default" }
      resource "terraform_data" "a" { input = var.name }
      resource "terraform_data" "b" { input = terraform_data.a.id }
      resource "terraform_data" "c" {}
      output "name" { value = terraform_data.a.output }
      """;

  @TempDir Path folder;

  private Directory directory(String text) {
    new InProcess(folder).write("main.tf", text);
    return Directory.at(folder).withEnvironment("TF_CLI_CONFIG_FILE", "/dev/null");
  }

  private static Map<String, Value> apply(DirectoryPlan plan) {
    try (plan) {
      return plan.apply();
    }
  }

  private static Set<String> addresses(DirectoryPlan plan) {
    try (plan) {
      return plan.actions().keySet();
    }
  }

  private Path saved(DirectoryPlan plan) {
    try (plan) {
      plan.save(folder.resolve("plan"));
      return folder.resolve("plan");
    }
  }

  @Test
  void noPartOfASensitiveOutputPrints() {
    Directory directory =
        directory(
            "output \"db\" {\n value = { password = \"hush\", more = toset([[\"hush\"]]) }\n sensitive = true\n}");
    for (Value db : List.of(apply(directory.plan()).get("db"), directory.outputs().get("db"))) {
      assertThat(db.get("password")).hasToString("(hidden)");
      assertThat(db.get("more").elements().get(0).elements()).hasToString("[(hidden)]");
      assertThat(db.get("password").asString()).isEqualTo("hush");
    }
  }

  @Test
  void aSensitiveOutputIsOneSensitiveValueAsAVariable() {
    Value names =
        apply(directory("output \"o\" {\n value = toset([\"a\"])\n sensitive = true\n}").plan())
            .get("o");
    String each = "variable \"names\" {}\nresource \"terraform_data\" \"t\" { for_each = %s }";
    assertThatThrownBy(directory(each.formatted("var.names")).withVariable("names", names)::plan)
        .hasMessageContaining("ensitive");
    Directory declassified = directory(each.formatted("nonsensitive(var.names)"));
    assertThat(addresses(declassified.withVariable("names", names).plan()))
        .containsExactly("terraform_data.t[\"a\"]");
  }

  @Test
  void progressTellsOfEachObjectsStartAndEnd() {
    List<Activity> heard = new CopyOnWriteArrayList<>();
    Directory directory =
        directory(
                """
                resource "terraform_data" "a" {}
                resource "terraform_data" "b" {
                  depends_on = [terraform_data.a]
                  provisioner "local-exec" { command = "exit 1" }
                }
                """)
            .withProgress(heard::add);
    assertThatThrownBy(() -> apply(directory.plan())).isInstanceOf(TenonException.class);
    assertThat(heard)
        .map(step -> step.address() + " " + step.work() + " " + step.stage())
        .containsExactly(
            "terraform_data.a CREATE STARTED",
            "terraform_data.a CREATE FINISHED",
            "terraform_data.b CREATE STARTED",
            "terraform_data.b CREATE FAILED");
    assertThat(heard.get(0).id()).isEmpty();
    assertThat(new InProcess(folder).ok("state", "pull").out())
        .contains(heard.get(1).id().orElseThrow());
  }

  @Test
  void aListenerThatThrowsLosesNothing() {
    Directory directory = directory(THREE);
    Directory troubled =
        directory.withProgress(
            step -> {
              throw new IllegalStateException("full");
            });
    try (DirectoryPlan plan = troubled.plan()) {
      plan.apply();
      assertThat(plan.warnings()).singleElement().asString().contains("A listener failed", "full");
    }
    assertThat(addresses(directory.plan())).isEmpty();
  }

  @Test
  void targetsAndExclusionsFollowDependencies() {
    Directory directory = directory(THREE);
    Directory targeted = directory.withTargets("terraform_data.b");
    assertThat(addresses(targeted.plan())).containsExactly("terraform_data.a", "terraform_data.b");
    assertThat(addresses(directory.withExclusions("terraform_data.a").plan()))
        .containsExactly("terraform_data.c");
    apply(directory.plan());
    assertThat(addresses(targeted.planDestroy())).containsExactly("terraform_data.b");

    assertThatThrownBy(directory::withTargets).hasMessageContaining("none would mean everything");
    assertThatThrownBy(() -> directory.withTargets("a b")).isInstanceOf(TenonException.class);
    assertThatThrownBy(() -> targeted.withExclusions("terraform_data.c"))
        .hasMessageContaining("not both");
  }

  @Test
  void theCommandAndTheLibraryApplyEachOthersPlans() {
    Directory directory = directory(THREE);
    InProcess tenon = new InProcess(folder);
    Path file = saved(directory.withVariable("name", "one").plan());
    tenon.ok("apply", file.toString());
    assertThat(directory.outputs()).containsEntry("name", Value.of("one"));

    tenon.ok("plan", "-var=name=two", "-out=plan");
    assertThatThrownBy(() -> apply(directory.withVariable("name", "three").openPlan(file)))
        .isInstanceOf(TenonException.class)
        .hasMessageContaining("name");
    try (DirectoryPlan plan = directory.openPlan(file)) {
      assertThat(plan.render()).contains("\"one\" -> \"two\"");
      assertThat(plan.toJson()).contains("\"resource_changes\"");
      assertThatThrownBy(directory::plan).hasMessageContaining("lock");
      assertThatThrownBy(() -> plan.save(file)).isInstanceOf(IllegalStateException.class);
      assertThat(plan.apply()).containsEntry("name", Value.of("two"));
      assertThat(plan.nextRound()).isFalse();
    }
    assertThatThrownBy(() -> directory.openPlan(file)).hasMessageContaining("stale");
  }

  @Test
  void aSavedPlanThatDoesNotFitIsRefused() {
    Directory directory = directory(THREE);
    Path file = saved(directory.plan());
    assertThatThrownBy(() -> directory.withExclusions("terraform_data.c").openPlan(file))
        .hasMessageContaining("Targets differ");
    assertThatThrownBy(() -> directory.withEnvironment("TF_WORKSPACE", "other").openPlan(file))
        .hasMessageContaining("another workspace");
    assertThatThrownBy(() -> directory.openPlan(folder.resolve("main.tf")))
        .isInstanceOf(TenonException.class);

    Directory broken = directory("output \"o\" { value = file(\"missing\") }");
    new InProcess(folder).run("plan", "-out=plan");
    assertThatThrownBy(() -> broken.openPlan(file)).hasMessageContaining("incomplete plan");
  }

  @Test
  void aSavedPlanNeedsItsEphemeralVariablesAgainAndHasOneRound() {
    Directory directory =
        directory(
            """
            variable "token" { ephemeral = true }
            resource "terraform_data" "a" {}
            resource "terraform_data" "b" { for_each = toset([terraform_data.a.id]) }
            """);
    Directory trusted = directory.withVariable("token", "t");
    Path file = saved(trusted.withDeferral().plan());
    assertThatThrownBy(() -> apply(directory.openPlan(file))).hasMessageContaining("token");
    try (DirectoryPlan plan = trusted.openPlan(file)) {
      assertThat(plan.deferred()).containsKey("terraform_data.b");
      plan.apply();
      assertThatThrownBy(plan::nextRound).hasMessageContaining("make a new plan");
    }
    assertThat(addresses(trusted.plan()))
        .singleElement()
        .asString()
        .startsWith("terraform_data.b[");
  }

  @Test
  void aPlanThatCouldNotBeSavedCanStillBeApplied() {
    try (DirectoryPlan plan = directory(THREE).plan()) {
      assertThatThrownBy(() -> plan.save(folder.resolve("main.tf/plan")))
          .isInstanceOf(TenonException.class);
      assertThat(plan.apply()).containsKey("name");
    }
  }

  @Test
  void initTakesTheBackendsArgumentsAndNeverLeavesAStateBehind() {
    Directory directory = directory(THREE + "terraform {\n backend \"local\" {}\n}");
    directory.init(Map.of("path", "a=b.tfstate"));
    apply(directory.plan());
    assertThat(folder.resolve("a=b.tfstate")).content().contains("terraform_data");
    assertThatThrownBy(() -> directory.init(Map.of("path", "other.tfstate")))
        .hasMessageContaining("Backend configuration changed");
    assertThatThrownBy(() -> directory.init(Map.of("paht", "x")))
        .hasMessageContaining("Did you mean \"path\"");
  }
}
