package dev.tenon.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.value.Value;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Data sources, ephemeral resources, functions and actions. */
class OtherKindsTest {
  @RegisterExtension final Host host = new Host();
  private final List<String> calls = new CopyOnWriteArrayList<>();

  record Image(
      @Size(min = 1) String name, @Default("amd64") String arch, Computed<List<String>> tags) {}

  @Test
  void aDataSourceFillsInItsResultsAndItsRulesRunOnlyForInstances() {
    DataSource<Image> images =
        (it, call) -> new Image(it.name(), it.arch(), Computed.of(List.of(it.name(), it.arch())));
    String text =
        """
        data "acme_image" "i" { name = "debian" }
        data "acme_image" "bad" {
          count = %d
          name = ""
        }
        output "tags" { value = join("/", data.acme_image.i.tags) }
        """;
    host.tofu(Host.acme().dataSource("image", Image.class, shared -> images))
        .use(text.formatted(0))
        .apply();

    assertThat(host.output("tags").asString()).isEqualTo("debian/amd64");
    assertThat(host.use(text.formatted(1)).failedPlan())
        .contains("name must have a length of at least 1");
  }

  record Lease(String role, Computed<Sensitive<String>> token) {}

  record Login(@WriteOnly Sensitive<String> token) {}

  private final CountDownLatch renewed = new CountDownLatch(1);

  private final class Leases implements Ephemeral<Lease> {
    @Override
    public Lease open(Lease config, Call call) {
      call.privateState().put("serial", "1");
      call.renewAt(Instant.now().plusMillis(20));
      return new Lease(config.role(), Computed.of(Sensitive.of("token-of-" + config.role())));
    }

    @Override
    public void renew(Lease opened, Call call) {
      call.privateState().put("serial", "2");
      renewed.countDown();
    }

    @Override
    public void close(Lease opened, Call call) {
      calls.add("close " + opened.role() + " " + call.privateState());
    }
  }

  @Test
  void anEphemeralResourceIsOpenedRenewedClosedAndNeverStored() {
    Changeable<Login> logins =
        new Changeable<>() {
          @Override
          public void plan(Proposal<Login> proposal, Call call) throws InterruptedException {
            assertThat(renewed.await(1, TimeUnit.MINUTES)).isTrue();
          }
        };
    host.terraform(
            Host.thing(Login.class, logins).ephemeral("lease", Lease.class, shared -> new Leases()))
        .use(
            """
            ephemeral "acme_lease" "l" { role = "admin" }
            resource "acme_thing" "t" { token = ephemeral.acme_lease.l.token }
            """)
        .apply();

    assertThat(logins.lastPlanned.token().reveal()).isEqualTo("token-of-admin");
    assertThat(calls).hasSize(2).first().isEqualTo("close admin {serial=2}");
    assertThat(host.stateText()).doesNotContain("token-of");
  }

  record Total(String text, int sum) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Add(Optional<String> unit, @Range(min = 0) int... numbers)
      implements ProviderFunction<Total> {
    @Override
    public Total call() {
      if (unit.equals(Optional.of(""))) {
        throw new ProviderException("Empty unit", "Give null for no unit").at("unit");
      }
      int sum = IntStream.of(numbers).sum();
      return new Total(sum + unit.orElse(""), sum);
    }
  }

  record Kind(Value of) implements ProviderFunction<Value> {
    @Override
    public Value call() {
      return Value.tuple(List.of(Value.of(of.type().toString()), of));
    }
  }

  @Test
  void aFunctionTakesNullableVariadicAndDynamicArguments() {
    host.tofu(Host.acme().function("add", Add.class).function("kind", Kind.class))
        .use(
            "output \"o\" { value = [provider::acme::add(\"kg\", 1, 2), provider::acme::add(null), provider::acme::kind(toset([1]))] }")
        .apply();

    assertThat(Json.of(host.output("o")))
        .hasToString(
            "[{\"sum\":3,\"text\":\"3kg\"},{\"sum\":0,\"text\":\"0\"},[\"set(number)\",[1]]]");
  }

  @Test
  void aFunctionsErrorPointsAtTheArgument() {
    host.terraform(Host.acme().function("add", Add.class))
        .use(
            "output \"o\" { value = [provider::acme::add(\"\"), provider::acme::add(null, 1, -2)] }");

    assertThat(host.failedPlan())
        .contains(
            "\"unit\" parameter: Give null for no unit",
            "\"numbers\" parameter: numbers[1] must be a number of at least 0");
  }

  record Restart(@Size(min = 1) String service, @Default("false") boolean force) {}

  @Test
  void anActionIsPlannedAndThenReportsItsProgress() {
    Action<Restart> restart =
        new Action<>() {
          @Override
          public void plan(Restart config, Call call) {
            call.warn("Downtime", config.service() + " will pause.");
          }

          @Override
          public void invoke(Restart config, Call call) {
            call.progress("draining " + config.service());
            calls.add(config.toString());
          }
        };
    String text = "action \"acme_restart\" \"r\" {\n config { service = \"%s\" }\n}";
    host.terraform(Host.acme().action("restart", Restart.class, shared -> restart))
        .use(text.formatted("web"));

    assertThat(host.cli().ok("apply", "-auto-approve", "-invoke=action.acme_restart.r").text())
        .contains("web will pause.", "draining web");
    assertThat(calls).containsExactly("Restart[service=web, force=false]");
    assertThat(host.use(text.formatted("")).failure("plan", "-invoke=action.acme_restart.r"))
        .contains("service must have a length");
  }
}
