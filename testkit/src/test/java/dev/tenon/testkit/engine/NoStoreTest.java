package dev.tenon.testkit.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NoStoreTest {
  private static final String SECRET = "quince-4821-lantern";
  private static final String NEXT = "medlar-7730-harbour";
  private static final String GIVEN = " -var=password=" + SECRET;
  private static final String VARIABLE = "variable \"password\" {}\n";

  private Work work;

  @BeforeEach
  void start(@TempDir Path scratch) {
    work = new Work(scratch);
  }

  @AfterEach
  void stop() {
    work.close();
  }

  private static String database(String noStore, String password, int size) {
    return "resource \"lab_database\" \"d\" {\n name = \"orders\"\n size = %d\n password = %s\n lifecycle { no_store = [%s] }\n}\n"
        .formatted(size, password, noStore);
  }

  private static String database(String noStore) {
    return VARIABLE + database(noStore, "var.password", 1);
  }

  private static String secret(String path, String value) {
    return "resource \"lab_secret\" \"s\" {\n path = \"%s\"\n value = %s\n lifecycle { no_store = [value] }\n}\n"
        .formatted(path, value);
  }

  private void assertThatPasswordIs(String password) {
    assertThat(work.only("lab_database"))
        .contains(Hashing.sha256().hashString(password, UTF_8).toString());
  }

  @Test
  void aPasswordReachesTheServiceAndNothingElse() {
    assertThat(work.use(database("password")).ok("plan -out=saved" + GIVEN))
        .contains("(not stored)");
    work.ok("show -json saved");
    assertThat(work.fails("apply saved")).contains("password", "no_store");
    work.ok("apply" + GIVEN + " saved");
    assertThatPasswordIs(SECRET);
    work.use(VARIABLE + database("password", "var.password", 2)).ok("apply -json" + GIVEN);
    assertThatPasswordIs(SECRET);
    work.ok("apply -refresh-only" + GIVEN);
    work.ok("apply -destroy" + GIVEN);
    assertThat(work.tracesOf(SECRET)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"%s\"",
        "local.password",
        "var.defaulted.inner",
        "module.m.out",
        "trimspace(<<-E\n%s\nE\n)"
      })
  void textThatGivesAnUnstoredArgumentStaysOutOfASavedPlan(String password) {
    String source =
        switch (password) {
          case "local.password" -> "locals {\n inner = \"%s\"\n password = lower(local.inner)\n}\n";
          case "var.defaulted.inner" ->
              "variable \"defaulted\" {\n nullable = false\n default = { inner = \"%s\" }\n}\n";
          case "module.m.out" -> "module \"m\" {\n source = \"./m\"\n in = \"%s\"\n}\n";
          default -> "";
        };
    work.write("m/main.tf", "variable \"in\" {}\noutput \"out\" { value = var.in }\n");
    work.use((source + database("password", password, 1)).replace("%s", SECRET))
        .ok("plan -out=saved");
    work.ok("show -json saved");
    work.ok("apply saved");
    assertThatPasswordIs(SECRET);
    assertThat(work.tracesOf(SECRET)).isEmpty();
  }

  @Test
  void aSavedPlanRefusesAFileThatHasChangedElsewhere() {
    work.use(database("password", "\"" + SECRET + "\"", 1)).ok("plan -out=saved");
    assertThat(work.use(database("password", "\"" + SECRET + "\"", 2)).fails("apply saved"))
        .contains("main.tf has changed");
    assertThat(work.objects("lab_database")).isEmpty();
  }

  @Test
  void errorsDoNotShowTheValue() {
    work.use(database("password", "\"" + SECRET + "${local.missing}\"", 1)).fails("validate");
    work.use(VARIABLE + database("password", "tonumber(var.password)", 1)).fails("plan" + GIVEN);
    work.use(VARIABLE + database("password", "file(var.password)", 1)).fails("plan -json" + GIVEN);
    assertThat(work.tracesOf(SECRET)).isEmpty();
  }

  @Test
  void onlyResendRotates() {
    work.use(database("password")).ok("apply" + GIVEN);
    work.ok("plan -detailed-exitcode -var=password=" + NEXT);
    work.ok("plan -out=saved -resend=lab_database.d.password -var=password=" + NEXT);
    assertThat(work.ok("apply -var=password=" + NEXT + " saved")).contains("1 changed");
    assertThatPasswordIs(NEXT);
    assertThat(work.fails("plan -resend=lab_database.d.name" + GIVEN))
        .contains("Nothing to resend");
    assertThat(work.tracesOf(NEXT)).isEmpty();
  }

  @Test
  void addingItScrubsAtApplyAndRemovingItStoresAgain() {
    work.use(database("")).ok("apply" + GIVEN);
    assertThat(
            work.use(database("password")).expect(2, "plan -out=saved -detailed-exitcode" + GIVEN))
        .contains("(not stored)");
    assertThat(work.tracesOf(SECRET)).containsExactly("terraform.tfstate");
    work.ok("apply" + GIVEN + " saved");
    assertThat(work.tracesOf(SECRET)).isEmpty();
    work.ok("plan -detailed-exitcode" + GIVEN);
    assertThat(work.use(database("")).ok("apply" + GIVEN)).contains("1 changed");
    assertThat(work.tracesOf(SECRET)).containsExactly("terraform.tfstate");
    work.ok("plan -detailed-exitcode" + GIVEN);
  }

  @Test
  void aValueThatChangesAsItIsAddedIsSent() {
    work.use(database("")).ok("apply" + GIVEN);
    work.use(database("password")).ok("apply -var=password=" + NEXT);
    assertThatPasswordIs(NEXT);
    assertThat(work.tracesOf(SECRET)).isEmpty();
  }

  @Test
  void aStoredTokenCanBePassedOnByTheApplyThatScrubsIt() {
    work.use(database("")).ok("apply" + GIVEN);
    work.use(database("admin_token") + secret("copy", "lab_database.d.admin_token"))
        .ok("plan -out=saved" + GIVEN);
    work.ok("apply saved");
    assertThat(work.only("lab_database"))
        .contains(Hashing.sha256().hashString(token(), UTF_8).toString());
    assertThat(work.tracesOf(token())).isEmpty();
  }

  private String token() {
    return work.only("lab_secret").replaceAll("(?s).*\"value\" ?: ?\"([^\"]+)\".*", "$1");
  }

  @Test
  void aTokenThatIsGoneFailsThePlanThatNeedsIt() {
    String database = database("password, admin_token");
    work.use(database + secret("copy", "lab_database.d.admin_token")).ok("apply" + GIVEN);
    work.ok("plan -detailed-exitcode" + GIVEN);
    work.use(
            VARIABLE
                + database("password, admin_token", "var.password", 2)
                + secret("copy", "lab_database.d.admin_token"))
        .ok("apply" + GIVEN);
    work.use(database + secret("elsewhere", "lab_database.d.admin_token"));
    assertThat(work.fails("plan" + GIVEN)).contains("admin_token", "-replace=lab_database.d");
    work.ok("apply -replace=lab_database.d" + GIVEN);
    assertThat(work.only("lab_database"))
        .contains(Hashing.sha256().hashString(token(), UTF_8).toString());
    assertThat(work.tracesOf(token())).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "resource \"lab_server\" \"x\" { name = local.text }",
        "resource \"lab_server\" \"x\" { tags = { (local.text) = 1 } }",
        "resource \"lab_server\" \"x\" { age = local.text == \"\" ? 1 : 2 }",
        "resource \"lab_server\" \"x\" { aliases = [for one in [lab_database.d] : one.password] }",
        "resource \"lab_server\" \"x\" {\n count = 0\n name = nonsensitive(local.text)\n}",
        "resource \"lab_server\" \"x\" { name = try(module.m[0].out, \"\") }",
        "resource \"terraform_data\" \"x\" { input = lab_database.d }",
        "variable \"zones\" { default = [] }\nresource \"lab_cluster\" \"x\" {\n name = 1\n dynamic \"replication_specs\" {\n for_each = var.zones\n content {\n num_shards = 1\n zone_name = \"${replication_specs.value}${local.text}\"\n }\n }\n}",
        "resource \"lab_noop\" \"x\" { count = length(local.text) }",
        "resource \"lab_noop\" \"x\" { for_each = toset([local.text]) }",
        "data \"lab_secret\" \"x\" { path = sha256(local.text) }",
        "output \"x\" {\n value = jsonencode(lab_database.d)\n sensitive = true\n}"
      })
  void aReferenceThatWouldBeStoredIsRefused(String use) {
    work.write("m/main.tf", "variable \"in\" {}\noutput \"out\" { value = var.in }\n");
    String shared =
        database("password")
            + "locals { text = upper(\"p=${lab_database.d.password}\") }\nmodule \"m\" {\n source = \"./m\"\n count = 1\n in = local.text\n}\n";
    assertThat(work.use(shared + use + "\n").fails("validate"))
        .contains("no_store", "lab_database.d.password");
    assertThat(work.fails("plan" + GIVEN)).contains("no_store");
  }

  @Test
  void provisionersAndOtherAttributesMayBeUsed() {
    work.use(
            database("password")
                + """
        resource "terraform_data" "x" {
          input = lab_database.d.endpoint
          provisioner "local-exec" { command = "echo ${lab_database.d.password}; test ${lab_database.d.password} = ${var.password}" }
        }
        """)
        .ok("apply" + GIVEN);
    work.ok("plan -out=saved -replace=terraform_data.x" + GIVEN);
    work.ok("apply" + GIVEN + " saved");
    assertThat(work.tracesOf(SECRET)).isEmpty();
  }

  @Test
  void aDataSourceIsReadAgainAndAnImportHonoursIt() {
    String secret = secret("db", "\"" + SECRET + "\"");
    work.use(secret).ok("apply");
    work.ok("state rm lab_secret.s");
    work.ok("import lab_secret.s db");
    work.use(
        secret
            + "data \"lab_secret\" \"p\" {\n path = \"db\"\n lifecycle { no_store = [value] }\n}\n"
            + database("password", "data.lab_secret.p.value", 1));
    assertThat(work.ok("plan -out=saved")).contains("1 to add, 0 to change");
    work.ok("apply saved");
    assertThatPasswordIs(SECRET);
    assertThat(work.tracesOf(SECRET)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"endpoint", "id", "pasword"})
  void theProviderMustAllowIt(String name) {
    assertThat(work.use(database(name)).fails("validate")).contains(name, "no_store");
  }
}
