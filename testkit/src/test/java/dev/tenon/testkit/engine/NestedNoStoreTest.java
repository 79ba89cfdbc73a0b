package dev.tenon.testkit.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.sdk.AllowNoStore;
import dev.tenon.sdk.Block;
import dev.tenon.sdk.Call;
import dev.tenon.sdk.ChangesOnUpdate;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Key;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.Resource;
import dev.tenon.sdk.internal.BuiltProvider;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Unstored parts inside blocks, and a provider that lets one slip. */
class NestedNoStoreTest {
  record Settings(String dir) {}

  record User(@Key String name, int level, @AllowNoStore Optional<String> password) {}

  record Team(
      @Block Set<User> user, @ChangesOnUpdate Computed<String> summary, Computed<String> id) {}

  private final Map<String, String> passwords = new ConcurrentHashMap<>();
  private boolean echoes;
  private Work work;

  private final class Teams implements Resource<Team> {
    @Override
    public Team create(Team planned, Call call) {
      planned.user().forEach(user -> passwords.put(user.name(), user.password().orElse("")));
      return new Team(
          planned.user(),
          Computed.of(echoes ? passwords.toString() : "quiet"),
          Computed.of("team"));
    }

    @Override
    public Optional<Team> read(Team prior, Call call) {
      return Optional.of(prior);
    }

    @Override
    public Team update(Team prior, Team planned, Call call) {
      return create(planned, call);
    }

    @Override
    public void delete(Team prior, Call call) {
      passwords.clear();
    }
  }

  @BeforeEach
  void start(@TempDir Path scratch) {
    work =
        new Work(
            scratch,
            BuiltProvider.serviceOf(
                Provider.named("lab", Settings.class, settings -> settings)
                    .resource("team", Team.class, settings -> new Teams())
                    .build()));
  }

  @AfterEach
  void stop() {
    work.close();
  }

  private Work team(String noStore, int level, String users) {
    return work.use(
        """
        resource "lab_team" "t" {
          dynamic "user" {
            for_each = { %s }
            content {
              name     = user.key
              level    = %d
              password = user.value
            }
          }
          lifecycle { no_store = [%s] }
        }
        """
            .formatted(users, level, noStore));
  }

  @ParameterizedTest
  @CsvSource({"user[*].password, false", "user[\"ann\"].password, true"})
  void membersOfASetKeepTheirSecrets(String noStore, boolean storesBob) {
    team(noStore, 1, "ann = \"apple-one\", bob = \"birch-one\"").ok("apply");
    work.ok("plan -detailed-exitcode");
    team(noStore, 1, "ann = \"apple-two\", bob = \"birch-one\"").ok("plan -detailed-exitcode");
    work.ok("plan -out=saved -resend=lab_team.t.user");
    work.ok("apply saved");
    assertThat(passwords).isEqualTo(Map.of("ann", "apple-two", "bob", "birch-one"));
    team(noStore, 2, "ann = \"apple-two\", bob = \"birch-one\", cy = \"cedar-one\"").ok("apply");
    assertThat(passwords)
        .isEqualTo(Map.of("ann", "apple-two", "bob", "birch-one", "cy", "cedar-one"));
    work.ok("plan -detailed-exitcode");
    assertThat(work.tracesOf("apple-")).isEmpty();
    assertThat(work.tracesOf("birch-").contains("terraform.tfstate")).isEqualTo(storesBob);
  }

  @Test
  void aCopyInAnotherAttributeIsNamed() {
    echoes = true;
    assertThat(team("user[*].password", 1, "ann = \"apple-one\"").ok("apply"))
        .contains("copies an unstored value", "lab_team.t.summary")
        .doesNotContain("apple-one");
  }
}
