package dev.tenon.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MigrationTest {
  @RegisterExtension final Host host = new Host();

  record First(String size) {}

  @Version(1)
  record Second(int sizeGb) {}

  @Version(2)
  record Third(long sizeMb, @Block List<First> extra) {}

  private static Provider.Builder<?> third() {
    return Host.thing(Third.class, new Fixed<>(it -> it))
        .upgrade(Second.class, Third.class, old -> new Third(old.sizeGb() * 1024L, List.of()));
  }

  @Test
  void upgradesChainAndAMissingOneIsNamed() {
    host.tofu(Host.thing(First.class, new Changeable<>())).useThing("size = \"2G\"").apply();
    host.useThing("size_mb = 2048");

    assertThat(host.tofu(third()).failedPlan())
        .contains("stored with version 0", "declares no upgrade");
    host.tofu(
            third()
                .upgrade(
                    First.class,
                    Second.class,
                    old -> new Second(Integer.parseInt(old.size().replace("G", "")))))
        .assertSettled();
  }

  record Wider(String size, Optional<String> note, @Block Set<First> extra) {}

  @Test
  void optionalPartsComeAndGoWithoutAVersion() {
    host.tofu(Host.thing(First.class, new Changeable<>())).useThing("size = \"2G\"").apply();

    assertThat(host.tofu(Host.thing(Wider.class, new Changeable<>())).apply())
        .contains("No changes.");
    host.tofu(Host.thing(First.class, new Changeable<>())).assertSettled();
  }

  record Data(Value input) {}

  @Test
  void anObjectOfAnotherProviderCanBeMovedIn() {
    Provider.Builder<?> provider = Host.thing(First.class, new Fixed<>(it -> it));
    host.terraform(provider).use("resource \"terraform_data\" \"old\" { input = \"2G\" }").apply();
    host.use(
        """
        resource "acme_thing" "t" { size = "2G" }
        moved {
          from = terraform_data.old
          to = acme_thing.t
        }
        """);
    assertThat(host.failedPlan()).contains("Move not supported");

    provider.move(
        "terraform_data", Data.class, First.class, old -> new First(old.input().asString()));
    assertThat(host.terraform(provider).plan())
        .contains("has moved to acme_thing.t", "0 to add, 0 to change, 0 to destroy");
  }

  record Bucket(@Identity String region, @Identity String name, Computed<Integer> objects) {}

  record Filter(@Size(min = 2) String region) {}

  private static final class Buckets extends Changeable<Bucket> {
    @Override
    public Optional<Bucket> importById(String id, Call call) {
      String[] parts = id.split("/");
      return parts.length == 2
          ? Optional.of(new Bucket(parts[0], parts[1], Computed.of(7)))
          : Optional.empty();
    }

    @Override
    public Optional<Bucket> importByIdentity(Value identity, Call call) {
      return importById(
          identity.get("region").asString() + "/" + identity.get("name").asString(), call);
    }
  }

  private static final String IMPORT =
      """
      resource "acme_thing" "t" {
        region = "eu"
        name = "logs"
      }
      import {
        to = acme_thing.t
        %s
      }
      """;

  @Test
  void anObjectIsImportedByItsId() {
    host.tofu(Host.thing(Bucket.class, new Buckets()));

    assertThat(host.use(IMPORT.formatted("id = \"nothing\"")).failedPlan())
        .contains("There is no acme_thing with the id \"nothing\"");
    assertThat(host.use(IMPORT.formatted("id = \"eu/logs\"")).apply())
        .contains("1 imported, 0 added, 0 changed");
    assertThat(host.stored("objects")).isEqualTo("7");
  }

  @Test
  void anObjectIsImportedByItsIdentityWhichStateKeeps() {
    host.terraform(Host.thing(Bucket.class, new Buckets()))
        .use(IMPORT.formatted("identity = { region = \"eu\", name = \"logs\" }"));

    assertThat(host.apply()).contains("1 imported, 0 added, 0 changed");
    assertThat(Json.of(host.instance().get("identity")))
        .hasToString("{\"name\":\"logs\",\"region\":\"eu\"}");
  }

  @Version(1)
  record Global(@Identity String name, Computed<Integer> objects) {}

  @Test
  void anIdentityIsUpgradedWithItsResource() {
    host.terraform(Host.thing(Bucket.class, new Buckets()))
        .use(IMPORT.formatted("id = \"eu/logs\""))
        .apply();

    host.terraform(
            Host.thing(Global.class, new Changeable<>())
                .upgrade(Bucket.class, Global.class, old -> new Global(old.name(), old.objects())))
        .useThing("name = \"logs\"")
        .apply();

    assertThat(Json.of(host.instance().get("identity"))).hasToString("{\"name\":\"logs\"}");
  }

  @Test
  void aQueryListsNoMoreThanItsLimit() {
    AtomicBoolean closed = new AtomicBoolean();
    Lister<Filter, Bucket> endless =
        (filter, call) ->
            Stream.iterate(0, n -> n + 1)
                .map(n -> new Bucket(filter.region(), "b" + n, Computed.of(n)))
                .onClose(() -> closed.set(true));
    String query =
        """
        list "acme_thing" "all" {
          provider = acme
          limit = 2
          include_resource = true
          config { region = "%s" }
        }
        """;
    host.terraform(
        Host.thing(Bucket.class, new Buckets())
            .list(Bucket.class, Filter.class, shared -> endless));

    assertThat(
            host.cli()
                .write("all.tfquery.hcl", query.formatted("eu"))
                .ok("query", "-generate-config-out=found.tf")
                .text())
        .contains("name=b0,region=eu", "eu b1")
        .doesNotContain("b2");
    assertThat(host.cli().directory().resolve("found.tf"))
        .content()
        .contains("resource \"acme_thing\"", "\"b1\"");
    assertThat(closed).isTrue();

    host.cli().write("all.tfquery.hcl", query.formatted("e")).write("found.tf", "");
    assertThat(host.failure("query")).contains("region must have a length of at least 2");
  }
}
