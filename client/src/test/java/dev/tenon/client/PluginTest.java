package dev.tenon.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.testing.Checkout;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import dev.tenon.value.Mark;
import dev.tenon.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginTest {
  private static Plugin local;
  private static Plugin tls;

  @TempDir Path folder;

  @BeforeAll
  static void launch(@TempDir Path cache) {
    Map<String, String> environment = Map.of("XDG_CACHE_HOME", cache.toString());
    local = Plugin.launch(Peers.provider("local"), environment).configure(Map.of());
    tls = Plugin.launch(Peers.provider("tls"), environment).configure(Map.of());
  }

  @AfterAll
  static void close() {
    Stream.of(local, tls).filter(Objects::nonNull).forEach(Plugin::close);
  }

  private Map<String, Object> file(String content) {
    return Map.of("filename", folder.resolve("note.txt").toString(), "content", content);
  }

  @Test
  void nothingChangesUntilAPlanIsApplied() {
    Change change = local.resource("local_file").planCreate(file("one"));
    assertThat(change.action()).isEqualTo(Change.Action.CREATE);
    assertThat(change.planned().get("id").isKnown()).isFalse();
    assertThat(change.render()).contains("will be created", "\"one\"", "(known after apply)");
    assertThat(folder).isEmptyDirectory();

    assertThat(change.apply().get("content").asString()).isEqualTo("one");
    assertThat(folder.resolve("note.txt")).hasContent("one");
    assertThatThrownBy(change::apply).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aChangedArgumentReplacesAndAnUnchangedOneDoesNothing() {
    ResourceType files = local.resource("local_file");
    Instance first = files.planCreate(file("one")).apply();
    assertThat(files.planUpdate(first, file("one")).action()).isEqualTo(Change.Action.NONE);

    Change change = files.planUpdate(first, file("two"));
    assertThat(change.action()).isEqualTo(Change.Action.REPLACE);
    assertThat(change.render()).contains("\"one\" -> \"two\" # forces replacement");
    Instance second = change.apply();
    assertThat(folder.resolve("note.txt")).hasContent("two");

    Deletion deletion = files.planDestroy(second);
    assertThat(deletion.render()).contains("will be destroyed");
    deletion.apply();
    assertThat(files.read(second)).isEmpty();
  }

  @Test
  void updatesInPlaceAndTakesNestedBlocksAsMaps() {
    Value key = newKey().get("private_key_pem");
    ResourceType certificates = tls.resource("tls_self_signed_cert");
    Map<String, Object> arguments =
        new HashMap<>(
            Map.of(
                "private_key_pem",
                key,
                "validity_period_hours",
                48,
                "allowed_uses",
                List.of("server_auth"),
                "subject",
                Map.of("common_name", "example.com")));
    Instance made = certificates.planCreate(arguments).apply();
    assertThat(made.get("subject").elements().get(0).get("common_name").asString())
        .isEqualTo("example.com");

    arguments.put("early_renewal_hours", 2L);
    Change change = certificates.planUpdate(made, arguments);
    assertThat(change.action()).isEqualTo(Change.Action.UPDATE);
    assertThat(change.apply().get("cert_pem")).isEqualTo(made.get("cert_pem"));
  }

  @Test
  void sensitiveValuesAreReadableButNeverPrinted() {
    Instance key = newKey();
    assertThat(key.get("private_key_pem").asString()).contains("PRIVATE KEY");
    assertThat(key.toString() + tls.resource(key.type()).planDestroy(key).render())
        .contains("ED25519")
        .doesNotContain("PRIVATE KEY");
  }

  @Test
  void aSavedObjectComesBackWithItsMarks() {
    ResourceType files = local.resource("local_file");
    Map<String, Object> arguments = new HashMap<>(file(""));
    arguments.put("content", Value.of("swordfish").mark(Mark.SENSITIVE));
    Instance made = files.planCreate(arguments).apply();

    Instance restored = files.fromJson(made.toJson());
    assertThat(restored.value()).isEqualTo(made.value());
    assertThat(files.planDestroy(restored).render()).doesNotContain("swordfish");
    assertThatThrownBy(() -> files.fromJson("{}")).hasMessageContaining("Invalid saved object");
    assertThatThrownBy(() -> tls.resource("tls_private_key").fromJson(made.toJson()))
        .hasMessageContaining("It is a local_file");
  }

  @Test
  void importsById() {
    try (Plugin random =
        Plugin.launch(Peers.provider("random"), Map.of("TENON_SCHEMA_CACHE", "off"))) {
      Instance found =
          random.configure(Map.of()).resource("random_integer").importById("7,1,9").orElseThrow();
      assertThat(found.get("result")).isEqualTo(Value.of(7));
    }
  }

  @Test
  void readsADataSource() throws IOException {
    Path note = Files.writeString(folder.resolve("note.txt"), "hello");
    assertThat(local.readData("local_file", Map.of("filename", note.toString())).get("content"))
        .isEqualTo(Value.of("hello"));
  }

  @Test
  void everyBadArgumentIsReportedAtOnce() {
    Map<String, Object> arguments = Map.of("algoritm", "RSA", "rsa_bits", "many", "id", "x");
    assertThatThrownBy(() -> tls.resource("tls_private_key").planCreate(arguments))
        .isInstanceOfSatisfying(TenonException.class, e -> assertThat(e.problems()).hasSize(4))
        .hasMessageContainingAll(
            "Did you mean \"algorithm\"?", "requires algorithm", "rsa_bits", "cannot be set");
    assertThatThrownBy(
            () -> tls.resource("tls_private_key").planCreate(Map.of("algorithm", folder.toFile())))
        .hasMessageContainingAll("algorithm", "java.io.File");
    assertThatThrownBy(() -> tls.resource("tls_privat_key"))
        .hasMessageContaining("Did you mean \"tls_private_key\"?");
  }

  @Test
  void theProvidersOwnErrorNamesTheAttribute() {
    assertThatThrownBy(
            () -> tls.resource("tls_private_key").planCreate(Map.of("algorithm", "ROT13")))
        .isInstanceOf(TenonException.class)
        .hasMessageContainingAll("at algorithm", "ROT13");
  }

  @Test
  void aFailedCreateLeavesNoObject() throws IOException {
    Path blocker = Files.writeString(folder.resolve("plain"), "");
    Change change =
        local
            .resource("local_file")
            .planCreate(Map.of("filename", blocker + "/below", "content", "x"));
    assertThatThrownBy(change::apply).isInstanceOf(TenonException.class);
    assertThat(change.current()).isEmpty();
  }

  @Test
  void aMissingExecutableIsAnErrorThatNamesIt() {
    assertThatThrownBy(() -> Plugin.launch(folder.resolve("terraform-provider-absent")))
        .isInstanceOf(TenonException.class)
        .hasMessageContainingAll("terraform-provider-absent", "did not start");
  }

  @Test
  void theExampleRuns() {
    Cli.Result result =
        new Cli(Path.of(System.getProperty("java.home"), "bin", "java"), Checkout.root())
            .with("XDG_CACHE_HOME", folder.toString())
            .ok(
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                "examples/embedding/GenerateKey.java",
                Peers.provider("tls").toString());
    assertThat(result.out()).contains("tls_private_key.this will be created", "ssh-ed25519 ");
    assertThat(result.err()).isEmpty();
  }

  private static Instance newKey() {
    return tls.resource("tls_private_key").planCreate(Map.of("algorithm", "ED25519")).apply();
  }
}
