package dev.tenon.testkit.providers.lab;

import dev.tenon.sdk.Block;
import dev.tenon.sdk.Call;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Description;
import dev.tenon.sdk.Identity;
import dev.tenon.sdk.Key;
import dev.tenon.sdk.OptionalComputed;
import dev.tenon.sdk.Resource;
import dev.tenon.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** {@code lab_cluster}, a keyed set of blocks inside an unkeyed one. */
final class Clusters implements Resource<Clusters.Cluster> {
  @Description("A database cluster, replicated over zones and regions.")
  record Cluster(String name, @Block Set<Spec> replicationSpecs, @Identity Computed<String> id) {}

  record Spec(
      int numShards,
      OptionalComputed<String> id,
      OptionalComputed<String> zoneName,
      @Block Set<Region> regionsConfig) {}

  record Region(
      @Key String regionName,
      OptionalComputed<Integer> electableNodes,
      OptionalComputed<Integer> priority,
      OptionalComputed<Integer> readOnlyNodes,
      OptionalComputed<Integer> analyticsNodes) {}

  private final Shelf shelf;

  Clusters(Path service) {
    shelf = new Shelf(service, "lab_cluster");
  }

  @Override
  public Cluster create(Cluster planned, Call call) throws IOException {
    return toCluster(shelf.write(Shelf.newId("cl"), toDocument(planned)));
  }

  @Override
  public Optional<Cluster> read(Cluster prior, Call call) throws IOException {
    return importById(prior.id().get(), call);
  }

  @Override
  public Cluster update(Cluster prior, Cluster planned, Call call) throws IOException {
    return toCluster(shelf.write(prior.id().get(), toDocument(planned)));
  }

  @Override
  public void delete(Cluster prior, Call call) throws IOException {
    shelf.delete(prior.id().get());
  }

  @Override
  public Optional<Cluster> importById(String id, Call call) throws IOException {
    return shelf.read(id, Clusters::toCluster);
  }

  private static Document toDocument(Cluster cluster) {
    return new Document()
        .put("name", cluster.name())
        .putAll("replication_specs", cluster.replicationSpecs().stream().map(Clusters::toDocument));
  }

  private static Document toDocument(Spec spec) {
    return new Document()
        .put("num_shards", Value.of(spec.numShards()))
        .put("id", spec.id().value().orElseGet(() -> Shelf.newId("spec")))
        .put("zone_name", spec.zoneName().value().orElse("Zone 1"))
        .putAll("regions_config", spec.regionsConfig().stream().map(Clusters::toDocument));
  }

  private static Document toDocument(Region region) {
    return new Document()
        .put("region_name", region.regionName())
        .put("electable_nodes", orZero(region.electableNodes()))
        .put("priority", orZero(region.priority()))
        .put("read_only_nodes", orZero(region.readOnlyNodes()))
        .put("analytics_nodes", orZero(region.analyticsNodes()));
  }

  private static Value orZero(OptionalComputed<Integer> number) {
    return Value.of(number.value().orElse(0));
  }

  private static Cluster toCluster(Document cluster) {
    return new Cluster(
        cluster.get("name").asString(),
        cluster.members("replication_specs").map(Clusters::toSpec).collect(Collectors.toSet()),
        Computed.of(cluster.get("id").asString()));
  }

  private static Spec toSpec(Document spec) {
    return new Spec(
        spec.get("num_shards").asNumber().intValueExact(),
        OptionalComputed.of(spec.text("id").orElse("")),
        OptionalComputed.of(spec.text("zone_name").orElse("Zone 1")),
        spec.members("regions_config").map(Clusters::toRegion).collect(Collectors.toSet()));
  }

  private static Region toRegion(Document region) {
    return new Region(
        region.get("region_name").asString(),
        OptionalComputed.of(region.whole("electable_nodes").orElse(0)),
        OptionalComputed.of(region.whole("priority").orElse(0)),
        OptionalComputed.of(region.whole("read_only_nodes").orElse(0)),
        OptionalComputed.of(region.whole("analytics_nodes").orElse(0)));
  }
}
