package dev.tenon.testkit.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MinimalRefreshTest {
  private static final String FLEET =
      """
      variable "last" { default = "old" }
      resource "lab_server" "fleet" {
        count = 3
        name  = count.index == 2 ? var.last : "same"
        age   = 1
      }
      """;

  @TempDir Path scratch;
  private Work work;

  @BeforeEach
  void start() {
    work = new Work(scratch).use(FLEET);
    work.ok("apply");
  }

  @AfterEach
  void stop() {
    work.close();
  }

  private void editEveryServer(String from, String to) {
    work.objects("lab_server")
        .forEach(
            (id, text) ->
                work.write("../service/lab_server/" + id + ".json", text.replaceAll(from, to)));
  }

  private static List<String> read(String output) {
    return Pattern.compile("(\\S+): Refreshing")
        .matcher(output)
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  @Test
  void onlyWhatWouldChangeIsReadAndItIsPlannedFromWhatWasRead() {
    editEveryServer("\"age\": ?1", "\"age\": 9");

    String plan = work.ok("plan -minimal-refresh -var=last=new -out=saved");

    assertThat(read(plan)).containsExactly("lab_server.fleet[2]");
    assertThat(plan).contains("age = 9 -> 1", "1 to change", "did not read 2 objects");
    for (String form : List.of("", "-summary ", "-markdown ")) {
      assertThat(work.ok("show " + form + "saved")).contains("did not read 2 objects");
    }
    assertThat(work.ok("show -json saved")).contains("\"unread_objects\":2");
    assertThat(work.ok("plan -json -minimal-refresh")).contains("did not read 3 objects");
    work.ok("apply saved");
    assertThat(work.ok("plan -var=last=new"))
        .contains("2 to change")
        .doesNotContain("did not read");
  }

  @Test
  void aPlanWithoutChangesDoesNotVouchForTheRealObjects() {
    assertThat(work.ok("plan -minimal-refresh -detailed-exitcode"))
        .contains("No changes. The state matches", "did not read 3 objects")
        .doesNotContain("real objects", "Refreshing");
  }

  @Test
  void anEditThatWasAlreadyMadeOutsideNeedsNoChange() {
    editEveryServer("\"old\"", "\"new\"");

    assertThat(work.ok("plan -minimal-refresh -var=last=new"))
        .contains("No changes", "did not read 2 objects");
  }

  @Test
  void whatIsReplacedOrDestroyedIsReadFirst() {
    work.ok("taint lab_server.fleet[0]");
    work.use(FLEET.replace("count = 3", "count = 2"));

    String plan = work.ok("plan -minimal-refresh -replace=lab_server.fleet[1]");

    assertThat(read(plan)).hasSize(3);
    assertThat(plan).contains("2 to add", "3 to destroy").doesNotContain("did not read");
    assertThat(read(work.ok("plan -destroy -minimal-refresh"))).hasSize(3);
  }

  @Test
  void whatAReadBringsToLightReachesTheUsersOfTheObject() {
    work.use(
        FLEET
            + "resource \"lab_noop\" \"user\" { triggers = { on = lab_server.fleet[2].enabled } }");
    work.ok("apply");
    editEveryServer("true", "false");

    assertThat(read(work.ok("plan -minimal-refresh -var=last=new")))
        .containsExactly("lab_server.fleet[2]", "lab_noop.user");
  }

  @Test
  void anObjectWithUnstoredPartsIsAlwaysRead() {
    work.use(
        FLEET
            + """
            resource "lab_database" "orders" {
              name     = "orders"
              password = "correct-horse"
              lifecycle { no_store = [password] }
            }
            """);
    work.ok("apply");

    assertThat(read(work.ok("apply -minimal-refresh"))).containsExactly("lab_database.orders");
    assertThat(work.tracesOf("correct-horse")).isEmpty();
  }

  @Test
  void itCannotGoWithTheOtherWaysToRefresh() {
    assertThat(work.fails("plan -minimal-refresh -refresh=false")).contains("-minimal-refresh");
    assertThat(work.fails("plan -minimal-refresh -refresh-only")).contains("-refresh-only");
  }
}
