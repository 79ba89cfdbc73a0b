package dev.tenon.testkit.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.sdk.Call;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Proposal;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.Resource;
import dev.tenon.testkit.junit.Acceptance;
import dev.tenon.testkit.junit.Core;
import dev.tenon.testkit.junit.Plan;
import dev.tenon.testkit.junit.Workspace;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An SDK provider whose settings are unknown in a plan, so that none of its handlers can run. */
class UnknownSettingsTest {
  record Settings(String stage) {}

  record Role(
      Map<String, String> tags, Computed<Map<String, String>> tagsAll, Computed<String> arn) {}

  record Grant(String to) {}

  record Roles(Settings settings) implements Resource<Role> {
    @Override
    public void plan(Proposal<Role> proposal, Call call) {
      Map<String, String> all = new HashMap<>(proposal.planned().orElseThrow().tags());
      all.put("stage", settings.stage());
      proposal.set(Role::tagsAll, Computed.of(all));
    }

    @Override
    public Role create(Role planned, Call call) {
      return new Role(planned.tags(), planned.tagsAll(), Computed.of("arn"));
    }

    @Override
    public Optional<Role> read(Role prior, Call call) {
      return Optional.of(prior);
    }

    @Override
    public Role update(Role prior, Role planned, Call call) {
      return planned;
    }

    @Override
    public void delete(Role prior, Call call) {}
  }

  record Grants() implements Resource<Grant> {
    @Override
    public Grant create(Grant planned, Call call) {
      return planned;
    }

    @Override
    public Optional<Grant> read(Grant prior, Call call) {
      return Optional.of(prior);
    }

    @Override
    public void delete(Grant prior, Call call) {}
  }

  @RegisterExtension
  static final Acceptance ACME =
      Acceptance.of(
              Provider.named("acme", Settings.class, settings -> settings)
                  .resource("role", Role.class, Roles::new)
                  .resource("grant", Grant.class, settings -> new Grants())
                  .build())
          .on(Core.TENON, Core.OPENTOFU, Core.TERRAFORM);

  private static final String CONFIGURATION =
      """
      variable "stage" {}
      variable "team" {}
      resource "terraform_data" "stage" {
        input            = var.stage
        triggers_replace = var.stage
      }
      provider "acme" { stage = terraform_data.stage.output }
      resource "acme_role" "r" { tags = { team = var.team } }
      resource "acme_grant" "to_role" { to = acme_role.r.arn }
      resource "acme_grant" "to_team" { to = var.team }
      """;

  @TestTemplate
  void whatTheHookSetsIsUnknownAndTheApplyGoesThrough(Workspace work) {
    work.configure(CONFIGURATION).apply(Map.of("stage", "dev", "team", "a"));

    Plan plan = work.plan(Map.of("stage", "prod", "team", "b"));
    assertThat(plan).updates("acme_role.r").withUnknown("tags_all").with("arn", "arn");
    assertThat(plan).keeps("acme_grant.to_role").and().replaces("acme_grant.to_team");
    assertThat(plan.apply()).has("acme_role.r", "tags_all", Map.of("stage", "prod", "team", "b"));

    Plan settingsAlone = work.plan(Map.of("stage", "test", "team", "b"));
    assertThat(settingsAlone).keeps("acme_role.r");
    settingsAlone.applyLeavingChanges();
    assertThat(work.apply(Map.of("stage", "test", "team", "b")))
        .has("acme_role.r", "tags_all", Map.of("stage", "test", "team", "b"));
  }
}
