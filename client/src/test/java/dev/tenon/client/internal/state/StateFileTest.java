package dev.tenon.client.internal.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.tenon.client.internal.address.Addresses;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import dev.tenon.value.Value;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StateFileTest {
  private static final String WITH_UNKNOWN_FIELDS =
      """
      {"version":4,"terraform_version":"1.11.5","serial":3,"lineage":"l",\
      "outputs":{"o":{"value":1,"type":"number","of_output":[1]}},\
      "resources":[{"mode":"managed","type":"lab_a","name":"x",\
      "provider":"provider[\\"registry.opentofu.org/hashicorp/lab\\"]",\
      "instances":[{"schema_version":0,"attributes":{"id":"1"},"sensitive_attributes":[],\
      "of_instance":{"deep":1.10}}],"of_resource":"r"}],\
      "check_results":[{"object_kind":"check","config_addr":"check.c","status":"pass",\
      "objects":null,"of_check":true}],"of_state":null}
      """;

  private static final String VARIED =
      """
      variable "secret" {
        default   = "hidden"
        sensitive = true
      }
      resource "terraform_data" "text" {
        input = { html = "<a&b>\\u2028 é 😀 \\t\\u0001", big = 1e30, small = 0.1, none = null, s = [var.secret] }
        lifecycle {
          create_before_destroy = true
          postcondition {
            condition     = self.id != ""
            error_message = "No ID."
          }
        }
      }
      resource "terraform_data" "counted" {
        count = 11
        input = terraform_data.text.id
      }
      resource "random_password" "keyed" {
        for_each = toset(["b", "A", "a\\"b", "é"])
        length   = 8
      }
      module "m" {
        source = "./m"
        count  = 11
      }
      output "mixed" { value = { set = toset([2, 1]), list = [1.5, "<"], map = tomap({ a = true }) } }
      output "secret" {
        value     = var.secret
        sensitive = true
      }
      """;

  @Test
  void writesTheBytesThatOpenTofuWrote(@TempDir Path directory) throws IOException {
    Cli tofu = new Cli(Peers.tofu(), directory).write("main.tf", VARIED);
    tofu.write("m/main.tf", "resource \"terraform_data\" \"inner\" {}");
    tofu.ok("init", "-plugin-dir=" + Peers.plugins());
    tofu.ok("apply", "-auto-approve");
    tofu.ok("taint", "terraform_data.counted[10]");
    Path file = directory.resolve("terraform.tfstate");

    State state = States.read(file);

    assertThat(state.objects()).hasSize(27);
    assertThat(write(state)).isEqualTo(Files.readString(file));
  }

  @Test
  void unknownFieldsAreWrittenBackAsTheyWere() {
    assertThat(write(read(WITH_UNKNOWN_FIELDS))).isEqualTo(WITH_UNKNOWN_FIELDS);
  }

  @Test
  void unknownFieldsOutliveAnUpdateOfWhatCarriesThem() {
    State updated =
        read(WITH_UNKNOWN_FIELDS)
            .with(List.of(States.created("lab_a.x")))
            .withOutputs(Map.of("o", new StoredOutput(Value.of("new"), false)))
            .withCheckResults(List.of(new CheckResult("check", "check.c", "fail", List.of())));

    assertThat(write(updated))
        .contains("\"id\":\"lab_a.x\"", "\"value\":\"new\"", "\"status\":\"fail\"")
        .contains("of_state", "of_output", "of_resource", "of_check", "{\"deep\":1.10}");
  }

  @Test
  void unknownFieldsMoveWithTheirResource() {
    State state = read(WITH_UNKNOWN_FIELDS);
    StateMove move =
        StateMove.find(state, Addresses.target("lab_a.x"), Addresses.target("lab_a.y"));

    assertThat(write(move.putInto(move.takeFrom(state), state)))
        .contains("\"name\":\"y\"", "of_resource", "of_instance");
  }

  @Test
  void readsAFileAsEditorsAndPowerShellSaveIt() {
    State clean = read(WITH_UNKNOWN_FIELDS);
    String spaced = WITH_UNKNOWN_FIELDS.replace(",", ",\r\n\t");

    assertThat(read("\uFEFF" + spaced)).isEqualTo(clean);
    assertThat(StateFile.read(("\uFEFF" + spaced).getBytes(StandardCharsets.UTF_16LE), "s"))
        .isEqualTo(clean);
  }

  @Test
  void aFileThatIsCutShortAnywhereIsRefused() {
    for (int length = 0; length < WITH_UNKNOWN_FIELDS.strip().length(); length++) {
      String part = WITH_UNKNOWN_FIELDS.substring(0, length);
      assertThatThrownBy(() -> read(part))
          .isInstanceOf(DiagnosticException.class)
          .hasMessageContaining("some.tfstate");
    }
  }

  @Test
  void aDamagedByteGivesAStateOrAnExplanationButNoOtherFailure() {
    Random random = new Random(1);
    int refused = 0;
    for (int round = 0; round < 3000; round++) {
      byte[] bytes = WITH_UNKNOWN_FIELDS.getBytes(UTF_8);
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
      try {
        State state = StateFile.read(bytes, "s");
        assertThat(read(write(state)).objects()).isEqualTo(state.objects());
      } catch (DiagnosticException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(1500, 2999);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version":4        | "version":99                    | version 99
          "version":4        | "version":3                     | version 3
          "version":4,       | ''                              | no "version"
          "serial":3         | "serial":"3"                    | whole number
          "serial":3         | "serial":99999999999999999999   | line 1
          "serial":3         | "serial":3,"resources":[]       | twice
          "serial":3         | "encrypted_data":"x"            | encrypted
          "managed"          | "other"                         | unknown mode
          "type":"number"    | "type":"bool"                   | line 1
          "instances":[      | "instances":[{},                | lab_a.x is there twice
          "schema_version":0 | "status":"odd"                  | unknown status
          "schema_version":0 | "private":"%"                   | Base64
          "of_state":null}   | "of_state":null}{}              | more text follows
          """)
  void refusesWhatItCannotReadFaithfully(String sound, String damaged, String message) {
    assertThatThrownBy(() -> read(WITH_UNKNOWN_FIELDS.replace(sound, damaged)))
        .isInstanceOf(DiagnosticException.class)
        .hasMessageContaining(message);
  }

  @Test
  void anErrorDoesNotQuoteTheState() {
    assertThatThrownBy(() -> read(WITH_UNKNOWN_FIELDS.replace("\"id\":\"1\"", "\"id\":hunter2")))
        .hasMessageNotContaining("hunter2");
    assertThatThrownBy(
            () -> read(WITH_UNKNOWN_FIELDS.replace("\"value\":1", "\"value\":\"hunter2\"")))
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void allocatesInProportionToTheNumberOfObjects() {
    long small = allocatedByRoundTrip(5_000);
    long large = allocatedByRoundTrip(50_000);

    assertThat(large).isLessThan(small * 15).isLessThan(50_000 * 8_000L);
  }

  private static long allocatedByRoundTrip(int count) {
    State state =
        States.of(
            IntStream.range(0, count)
                .mapToObj(i -> "module.m[%s].lab_a.x[%s]".formatted(i / 50, i))
                .toArray(String[]::new));
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    State again = StateFile.read(StateFile.write(state), "s");
    long allocated = threads.getCurrentThreadAllocatedBytes() - before;
    assertThat(again).isEqualTo(state);
    return allocated;
  }

  private static State read(String text) {
    return StateFile.read(text.getBytes(UTF_8), "some.tfstate");
  }

  private static String write(State state) {
    return new String(StateFile.write(state), UTF_8);
  }
}
