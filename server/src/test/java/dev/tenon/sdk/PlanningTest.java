package dev.tenon.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PlanningTest {
  @RegisterExtension final Host host = new Host();

  record Inner(OptionalComputed<Boolean> on, OptionalComputed<Map<String, String>> tags) {}

  record Person(
      OptionalComputed<String> name,
      OptionalComputed<Integer> age,
      OptionalComputed<List<String>> aliases,
      @Block List<Inner> inner) {}

  @Test
  void anOmittedValueIsKeptAndAZeroClearsIt() {
    Changeable<Person> people = new Changeable<>();
    String body = "name = %s\nage = %s\naliases = %s\ninner {\n on = %s\n tags = %s\n}";
    host.terraform(Host.thing(Person.class, people))
        .useThing(body.formatted("\"foo\"", 10, "[\"a\"]", true, "{ k = \"v\" }"))
        .apply();
    host.useThing("inner {}").assertSettled();

    host.useThing(body.formatted("null", 0, "[]", false, "{}")).apply();

    Person sent = people.lastPlanned;
    assertThat(sent.name().configured()).isEmpty();
    assertThat(sent.name().value()).contains("foo");
    assertThat(sent.age().configured()).contains(0);
    assertThat(sent.aliases().configured()).contains(List.of());
    assertThat(host.stored("inner")).isEqualTo("[{\"on\":false,\"tags\":{}}]");
  }

  record Disk(
      @RequiresReplace String zone,
      @Default("10") int size,
      Optional<String> label,
      OptionalComputed<String> hostname,
      @ChangesOnUpdate("size") Computed<String> etag,
      Computed<String> id) {}

  private static class Disks extends Changeable<Disk> {
    Disks() {
      super(
          it ->
              new Disk(
                  it.zone(),
                  it.size(),
                  it.label(),
                  it.hostname(),
                  Computed.of("e" + it.size()),
                  Computed.of("d-1")));
    }

    @Override
    public void plan(Proposal<Disk> proposal, Call call) {
      if (proposal.config(Disk::label) instanceof Setting.Known<Optional<String>> label) {
        proposal.set(Disk::hostname, OptionalComputed.of(label.value().orElseThrow() + ".local"));
      } else if (proposal.config(Disk::label) instanceof Setting.Unknown<?>) {
        proposal.setUnknown(Disk::hostname);
      }
      int before = proposal.prior().map(Disk::size).orElse(0);
      if (proposal.planned().filter(disk -> disk.size() < before).isPresent()) {
        proposal.requireReplace(Disk::size);
      }
    }

    @Override
    public void planDelete(Disk prior, Call call) {
      call.warn("Data will be lost", "The disk in " + prior.zone() + " has no backup.");
    }
  }

  @Test
  void defaultsShowInThePlanAndWhatTheUserSetWins() {
    host.tofu(Host.thing(Disk.class, new Disks()));

    assertThat(host.useThing("zone = \"a\"\nlabel = \"web\"").plan())
        .contains("size = 10", "hostname = \"web.local\"");
    assertThat(host.useThing("zone = \"a\"\nlabel = \"web\"\nhostname = \"mine\"").plan())
        .contains("hostname = \"mine\"");
  }

  @Test
  void aComputedValueSurvivesAnUpdateUnlessItDependsOnTheChange() {
    host.tofu(Host.thing(Disk.class, new Disks())).useThing("zone = \"a\"").apply();

    assertThat(host.useThing("zone = \"a\"\nlabel = \"x\"").plan())
        .contains("1 to change")
        .doesNotContain("known after apply");
    assertThat(host.useThing("zone = \"a\"\nsize = 11\nlabel = substr(timestamp(), 0, 1)").apply())
        .contains("etag = \"e10\" -> (known after apply)", "hostname = (known after apply)")
        .doesNotContain("\"d-1\" ->");
    assertThat(host.stored("hostname")).isEqualTo("\"2.local\"");
  }

  @Test
  void replacementFollowsAMarkOrTheHookAndADestroyCanBeWarnedOf() {
    host.tofu(Host.thing(Disk.class, new Disks())).useThing("zone = \"a\"").apply();

    assertThat(host.useThing("zone = \"b\"").plan())
        .contains("\"a\" -> \"b\" # forces replacement");
    assertThat(host.useThing("zone = \"a\"\nsize = 9").plan())
        .contains("10 -> 9 # forces replacement");
    assertThat(host.use("").plan()).contains("The disk in a has no backup.");
  }

  record Note(String text, Computed<String> id) {}

  @Test
  void withoutUpdateEveryChangeReplacesAndAnIdIsNeverNull() {
    Fixed<Note> notes = new Fixed<>(it -> new Note(it.text(), Computed.of("n")));
    String text =
        """
        resource "acme_thing" "t" { text = "%s" }
        resource "terraform_data" "d" { count = acme_thing.t.id != null ? 1 : 0 }
        """;
    host.tofu(Host.thing(Note.class, notes)).use(text.formatted("a")).apply();
    host.use(text.formatted("b")).apply();

    assertThat(notes.calls).containsExactly("create", "delete", "create");
  }

  @Test
  void driftIsUndoneAndAnObjectThatIsGoneIsMadeAgain() {
    Changeable<Note> notes = new Changeable<>(it -> new Note(it.text(), Computed.of("n")));
    host.tofu(Host.thing(Note.class, notes)).useThing("text = \"a\"").apply();

    notes.drift = prior -> new Note("edited", Computed.unchanged());
    assertThat(host.plan()).contains("text = \"edited\" -> \"a\"", "id = \"n\"");
    notes.drift = prior -> null;
    assertThat(host.plan()).contains("1 to add, 0 to change, 0 to destroy");
  }

  record Region(@Key String name, int nodes, Computed<String> id) {}

  record Rule(String from, int port, Computed<String> id) {}

  record Cluster(@Block Set<Region> region, Set<Rule> rules) {}

  private final AtomicInteger ids = new AtomicInteger();

  private Computed<String> orNew(Computed<String> id) {
    return id.isKnown() ? id : Computed.of("id" + ids.incrementAndGet());
  }

  private Cluster withIds(Cluster cluster) {
    return new Cluster(
        cluster.region().stream()
            .map(it -> new Region(it.name(), it.nodes(), orNew(it.id())))
            .collect(Collectors.toSet()),
        cluster.rules().stream()
            .map(it -> new Rule(it.from(), it.port(), orNew(it.id())))
            .collect(Collectors.toSet()));
  }

  private static final String CLUSTER =
      """
      region {
        name = "eu"
        nodes = %s
      }
      region {
        name = "%s"
        nodes = 1
      }
      rules = [{ from = "office", port = %s }, { from = "home", port = 22 }]
      """;

  @Test
  void membersOfSetsPairByKeyOrLikenessAndKeepTheirComputedValues() {
    host.tofu(Host.thing(Cluster.class, new Changeable<>(this::withIds)))
        .useThing(CLUSTER.formatted(3, "us", 80))
        .apply();

    assertThat(host.useThing(CLUSTER.formatted(5, "us", 81)).apply())
        .doesNotContain("known after apply");
    host.useThing(CLUSTER.formatted("length(timestamp())", "us", "length(timestamp())")).apply();
    assertThat(ids).hasValue(4);

    host.useThing(CLUSTER.formatted(5, "asia", 81)).apply();
    assertThat(ids).hasValue(5);
  }

  @Test
  void twoMembersWithOneKeyAreRefused() {
    host.tofu(Host.thing(Cluster.class, new Changeable<>()))
        .useThing(CLUSTER.formatted(3, "eu", 80));

    assertThat(host.failedPlan()).contains("region has several members with name = \"eu\"");
  }

  @Test
  void aResultThatContradictsThePlanIsNamedAndStillSaved() {
    Changeable<Cluster> clusters =
        new Changeable<>(
            it ->
                withIds(
                    new Cluster(
                        Set.of(
                            new Region("eu", 2, Computed.unchanged()),
                            new Region("us", 1, Computed.unchanged())),
                        it.rules())));
    host.tofu(Host.thing(Cluster.class, clusters)).useThing(CLUSTER.formatted(3, "us", 80));

    assertThat(host.failedApply())
        .contains(
            "acme_thing: create returned",
            "region[\"eu\"].nodes: the value is 2, but the plan has 3");
    assertThat(host.stored("region")).contains("\"nodes\":2");
  }

  record Chain(List<Rule> rules) {}

  @Test
  void anElementOfAListKeepsItsComputedValuesUnlessTheListHasShifted() {
    Changeable<Chain> chains =
        new Changeable<>(
            it ->
                new Chain(
                    it.rules().stream()
                        .map(rule -> new Rule(rule.from(), rule.port(), Computed.of(rule.from())))
                        .toList()));
    String rules = "rules = [for name in %s : { from = name, port = %d }]";
    host.tofu(Host.thing(Chain.class, chains))
        .useThing(rules.formatted("[\"a\", \"b\"]", 1))
        .apply();

    assertThat(host.useThing(rules.formatted("[\"a\", \"b\"]", 2)).plan())
        .doesNotContain("known after apply");
    assertThat(host.useThing(rules.formatted("[\"a\", \"new\", \"b\"]", 1)).apply())
        .contains("id = \"b\" -> (known after apply)")
        .doesNotContain("id = \"a\" ->");
  }
}
