package dev.tenon.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.sdk.testing.FakeCall;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ChangesTest {
  record Region(@Key String name, int nodes) {}

  record Rule(String protocol, String from, int port, Computed<String> id) {}

  record Step(String name, int nodes) {}

  record Cluster(
      Optional<Json> policy,
      @Default("1") int diskGb,
      @WriteOnly Optional<String> password,
      @Default("{}") Map<String, String> tags,
      @Default("[]") List<String> aliases,
      Optional<Set<Region>> region,
      Optional<Set<Rule>> rule,
      Optional<List<Step>> step,
      @ChangesOnUpdate Computed<String> etag) {}

  private Call lastCall;
  private Changes<Cluster> changes;

  private void update(String prior, String config) {
    Changeable<Cluster> clusters =
        new Changeable<>() {
          @Override
          public Cluster update(Cluster prior, Cluster planned, Call call) {
            lastCall = call;
            changes = call.changes(prior, planned);
            assertThat(new FakeCall().changes(prior, planned).names()).isEqualTo(changes.names());
            return prior;
          }
        };
    try (Direct direct = Direct.configured(Host.thing(Cluster.class, clusters))) {
      RemoteObject stored =
          RemoteObject.of(direct.thing(("{'etag': 'e', " + prior + "}").replace('\'', '"')));
      direct.apply(stored, ("{" + config + "}").replace('\'', '"')).join();
    }
  }

  @Test
  void anotherSpellingAndAnUnknownAreNoChangeAndAWriteOnlyValueIsOne() {
    update("'policy': '[1]', 'disk_gb': 1", "'policy': '[ 1 ]', 'disk_gb': 2, 'password': 'p'");

    assertThat(changes.names()).containsExactly("disk_gb", "password");
    assertThat(changes.has(Cluster::diskGb)).isTrue();
    assertThat(changes.has(Cluster::policy)).isFalse();
  }

  @Test
  void keyedMembersPairByKey() {
    update(
        "'region': [{'name': 'eu', 'nodes': 1}, {'name': 'us', 'nodes': 2}, {'name': 'za', 'nodes': 3}]",
        "'region': [{'name': 'eu', 'nodes': 5}, {'name': 'us', 'nodes': 2}, {'name': 'jp', 'nodes': 3}]");
    Changes.Members<Region> regions = changes.members(it -> it.region().orElseThrow());

    assertThat(regions.added()).containsExactly(new Region("jp", 3));
    assertThat(regions.removed()).containsExactly(new Region("za", 3));
    assertThat(regions.kept()).hasSize(2);
    assertThat(regions.changed())
        .containsExactly(new Changes.Pair<>(new Region("eu", 1), new Region("eu", 5)));
    Changes.Pair<Region> eu = regions.changed().get(0);
    assertThat(lastCall.changes(eu.prior(), eu.planned()).names()).containsExactly("nodes");
  }

  @Test
  void membersWithoutAKeyPairAsTheirComputedValuesDidInThePlan() {
    update(
        "'rule': [{'protocol': 'tcp', 'from': 'a', 'port': 1, 'id': 'r1'}, {'protocol': 'udp', 'from': 'b', 'port': 2, 'id': 'r2'}]",
        "'rule': [{'protocol': 'tcp', 'from': 'a', 'port': 9}, {'protocol': 'udp', 'from': 'b', 'port': 2}, {'protocol': 'gre', 'from': 'c', 'port': 3}]");
    Changes.Members<Rule> rules = changes.members(it -> it.rule().orElseThrow());

    assertThat(rules.added()).singleElement().matches(it -> !it.id().isKnown());
    assertThat(rules.removed()).isEmpty();
    assertThat(rules.kept()).hasSize(2).allMatch(it -> it.prior().id().equals(it.planned().id()));
    assertThat(rules.changed()).extracting(it -> it.planned().port()).containsExactly(9);
  }

  @Test
  void entriesPairByKeyPlainValuesByEqualityAndListedRecordsByPosition() {
    update(
        "'tags': {'a': '1', 'b': '2'}, 'aliases': ['x', 'y', 'y'], 'step': [{'name': 'a', 'nodes': 1}, {'name': 'b', 'nodes': 1}]",
        "'tags': {'b': '3', 'c': '4'}, 'aliases': ['y', 'z'], 'step': [{'name': 'c', 'nodes': 1}]");
    Changes.Members<Map.Entry<String, String>> tags = changes.members(it -> it.tags().entrySet());

    assertThat(tags.added()).containsExactly(Map.entry("c", "4"));
    assertThat(tags.removed()).containsExactly(Map.entry("a", "1"));
    assertThat(tags.changed())
        .containsExactly(new Changes.Pair<>(Map.entry("b", "2"), Map.entry("b", "3")));
    assertThat(changes.members(Cluster::aliases).removed()).containsExactly("x", "y");
    assertThat(changes.members(it -> it.step().orElseThrow()).removed())
        .containsExactly(new Step("b", 1));
  }
}
