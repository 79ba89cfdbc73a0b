package dev.tenon.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TypesTest {
  @RegisterExtension final Host host = new Host();

  enum Tier {
    GOLD,
    PLAIN_TIN,
    @Name("Extra-Large")
    HUGE
  }

  record Scalars(
      @Name("class") String kind,
      byte tiny,
      short small,
      int usual,
      long large,
      BigInteger huge,
      float rough,
      double fine,
      BigDecimal exact,
      boolean flag,
      Tier tier) {}

  private static final String SCALARS =
      """
      class = "é"
      tiny = -128
      small = 32767
      usual = 0
      large = 9223372036854775807
      huge = 123456789012345678901234567890
      rough = 0.1
      fine = 0.333333333333333333333333
      exact = 1.10
      flag = false
      tier = "plain_tin"
      """;

  @Test
  void everyScalarReachesTheRecordAndSettles() {
    Changeable<Scalars> things = new Changeable<>();
    host.tofu(Host.thing(Scalars.class, things)).useThing(SCALARS).apply();

    assertThat(things.lastPlanned)
        .isEqualTo(
            new Scalars(
                "é",
                Byte.MIN_VALUE,
                Short.MAX_VALUE,
                0,
                Long.MAX_VALUE,
                new BigInteger("123456789012345678901234567890"),
                0.1f,
                1.0 / 3,
                new BigDecimal("1.1"),
                false,
                Tier.PLAIN_TIN));
    host.assertSettled();
  }

  @Test
  void aValueThatDoesNotFitItsJavaTypeIsRefusedAtPlan() {
    host.tofu(Host.thing(Scalars.class, new Changeable<>()))
        .useThing(
            SCALARS
                .replace("-128", "128")
                .replace("usual = 0", "usual = 1.5")
                .replace("plain_tin", "lead")
                .replace("0.1", "1e99"));

    assertThat(host.failedPlan())
        .contains(
            "tiny must be a whole number from -128 to 127 (found 128)",
            "usual must be a whole number",
            "rough must be within the range of a float",
            "tier must be one of \"gold\", \"plain_tin\", \"Extra-Large\"");
  }

  record Port(int number, @Default("tcp") String protocol) {}

  record Loose(Optional<String> note) {}

  record Nestings(
      List<Optional<String>> list,
      Set<Integer> set,
      Map<String, List<Loose>> deep,
      Port one,
      List<Port> portList,
      Set<Port> portSet,
      Map<String, Port> portMap,
      @Block Port required,
      @Block Optional<Port> optional,
      @Block Loose group,
      @Block List<Port> listed,
      @Block Set<Port> unordered,
      @Block Map<String, Port> labelled) {}

  @Test
  void attributesAndBlocksNestInEveryWay() {
    Changeable<Nestings> things = new Changeable<>();
    host.tofu(Host.thing(Nestings.class, things))
        .useThing(
            """
            list = ["a", null]
            set = [2, 1, 2]
            deep = { k = [{ note = "n" }] }
            one = { number = 1 }
            port_list = [{ number = 2, protocol = "udp" }]
            port_set = [{ number = 3 }, { number = 3, protocol = "udp" }]
            port_map = { m = { number = 4 } }
            required { number = 5 }
            listed { number = 6 }
            unordered { number = 7 }
            labelled "web" { number = 8 }
            """)
        .apply();

    assertThat(things.lastPlanned)
        .isEqualTo(
            new Nestings(
                List.of(Optional.of("a"), Optional.empty()),
                Set.of(1, 2),
                Map.of("k", List.of(new Loose(Optional.of("n")))),
                new Port(1, "tcp"),
                List.of(new Port(2, "udp")),
                Set.of(new Port(3, "tcp"), new Port(3, "udp")),
                Map.of("m", new Port(4, "tcp")),
                new Port(5, "tcp"),
                Optional.empty(),
                new Loose(Optional.empty()),
                List.of(new Port(6, "tcp")),
                Set.of(new Port(7, "tcp")),
                Map.of("web", new Port(8, "tcp"))));
    host.assertSettled();
  }

  record Anything(Value body, Optional<Value> more, @ChangesOnUpdate Computed<Value> echo) {}

  @Test
  void aDynamicValueKeepsAndChangesItsType() {
    Changeable<Anything> things =
        new Changeable<>(it -> new Anything(it.body(), it.more(), Computed.of(it.body())));
    host.tofu(Host.thing(Anything.class, things)).useThing("body = { a = [1, true] }").apply();
    assertThat(things.lastPlanned.body().get("a").elements())
        .containsExactly(Value.of(1), Value.of(true));

    host.useThing("body = \"text\"\nmore = toset([1])").apply();
    assertThat(host.stored("echo")).isEqualTo("{\"type\":\"string\",\"value\":\"text\"}");
    host.assertSettled();
  }

  record Spelled(Json policy, Duration ttl, Instant expiry, Set<URI> hosts) {}

  @Test
  void anotherSpellingOfTheSameMeaningChangesNothing() {
    Changeable<Spelled> things =
        new Changeable<>(
            it -> new Spelled(Json.of(it.policy().value()), it.ttl(), it.expiry(), it.hosts()));
    String body = "policy = %s\nttl = \"%s\"\nexpiry = \"%s\"\nhosts = [\"%s\"]";
    host.tofu(
            Host.thing(Spelled.class, things)
                .type(URI.class, String.class, URI::create, URI::toString))
        .useThing(
            body.formatted(
                "\"{ \\\"b\\\": 1.0, \\\"a\\\": [] }\"",
                "90m",
                "2030-01-01T01:00:00+01:00",
                "a://EXAMPLE"))
        .apply();
    assertThat(host.stored("ttl")).isEqualTo("\"90m\"");

    String policy = "jsonencode({ a = [], b = 1 })";
    host.useThing(body.formatted(policy, "1h30m", "2030-01-01T00:00:00Z", "a://example"))
        .assertSettled();

    assertThat(host.useThing(body.formatted("\"{\"", "soon", "today", "a b")).failedPlan())
        .contains(
            "policy is not valid", "expected a duration", "RFC 3339", "hosts[*] is not valid");
  }

  @Description("A **login**.")
  record Login(
      @Deprecation("Use password.") @Description("The old way.") Optional<String> pin,
      Sensitive<String> password,
      @WriteOnly Optional<String> token,
      int tokenVersion) {}

  private static final String LOGIN = "password = \"hunter22\"\ntoken = \"%s\"\ntoken_version = %d";

  @Test
  void aSensitiveValueIsHiddenAndAWriteOnlyOneIsNeverStored() {
    Changeable<Login> things = new Changeable<>();
    host.tofu(Host.thing(Login.class, things)).useThing(LOGIN.formatted("first-token", 1));
    assertThat(host.apply())
        .contains("password = (sensitive value)")
        .doesNotContain("hunter22", "first-token");
    assertThat(things.lastPlanned.toString()).doesNotContain("hunter22");

    host.useThing(LOGIN.formatted("next-token", 1)).assertSettled();
    host.useThing(LOGIN.formatted("next-token", 2)).apply();

    assertThat(things.lastPlanned.token()).contains("next-token");
    assertThat(things.lastPrior.token()).isEmpty();
    assertThat(host.stateText()).doesNotContain("-token");
  }

  @Test
  void descriptionsAndDeprecationsReachUsers() {
    host.tofu(Host.thing(Login.class, new Changeable<>()))
        .useThing(LOGIN.formatted("t", 1) + "\npin = 1");

    assertThat(host.cli().ok("validate").text()).contains("pin is deprecated. Use password.");
    assertThat(host.cli().ok("providers", "schema", "-json").out())
        .contains(
            "\"description\":\"A **login**.\",\"description_kind\":\"markdown\"", "The old way.");
  }
}
