package dev.tenon.testkit.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.sdk.internal.BuiltProvider;
import dev.tenon.testkit.providers.lab.LabProvider;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecondPlanTest {
  private final List<String> planned = new CopyOnWriteArrayList<>();

  private ProviderService lab() {
    return Watched.plans(
        BuiltProvider.serviceOf(LabProvider.PROVIDER),
        request -> planned.add(request.config().get("name").toString().replace("\"", "")));
  }

  @Test
  void anApplyPlansAgainOnlyWhatMayComeOutDifferently(@TempDir Path scratch) {
    try (Work work = new Work(scratch, lab())) {
      work.use(
          """
          resource "lab_server" "alone" { name = "alone" }
          resource "lab_server" "after" {
            name       = "after"
            depends_on = [lab_server.alone]
          }
          resource "lab_server" "unknown" {
            name = "unknown"
            tags = { at = timestamp() }
          }
          """);

      work.ok("apply");

      assertThat(planned)
          .containsExactlyInAnyOrder("alone", "after", "after", "unknown", "unknown");
    }
  }

  @Test
  void aSavedPlanIsAlwaysPlannedAgain(@TempDir Path scratch) {
    try (Work work = new Work(scratch, lab())) {
      work.use("resource \"lab_server\" \"alone\" { name = \"alone\" }").ok("plan -out=saved");

      work.ok("apply saved");

      assertThat(planned).containsExactly("alone", "alone");
    }
  }
}
