package dev.tenon.testkit.providers.lab;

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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code lab_server}, which has an optional and computed attribute of each type. */
final class Servers implements Resource<Servers.Server> {
  @Description("A server. What is left out keeps the value that the service has.")
  record Server(
      OptionalComputed<String> name,
      OptionalComputed<Integer> age,
      OptionalComputed<Boolean> enabled,
      OptionalComputed<List<String>> aliases,
      OptionalComputed<Map<String, String>> tags,
      OptionalComputed<Set<Subnet>> subnets,
      @Identity Computed<String> id) {}

  record Subnet(@Key String name, String cidr) {}

  private final Shelf shelf;

  Servers(Path service) {
    shelf = new Shelf(service, "lab_server");
  }

  @Override
  public Server create(Server planned, Call call) throws IOException {
    Document defaults =
        new Document()
            .put("name", "unnamed")
            .put("age", Value.of(1))
            .put("enabled", Value.of(true))
            .put("aliases", aliases(List.of("default")))
            .put("tags", tags(Map.of("managed", "lab")))
            .putAll("subnets", subnets(Set.of(new Subnet("default", "10.0.0.0/24"))));
    return toServer(shelf.write(Shelf.newId("srv"), patch(defaults, planned)));
  }

  @Override
  public Optional<Server> read(Server prior, Call call) throws IOException {
    return importById(prior.id().get(), call);
  }

  @Override
  public Server update(Server prior, Server planned, Call call) throws IOException {
    String id = prior.id().get();
    return toServer(shelf.write(id, patch(shelf.require(id), planned)));
  }

  @Override
  public void delete(Server prior, Call call) throws IOException {
    shelf.delete(prior.id().get());
  }

  @Override
  public Optional<Server> importById(String id, Call call) throws IOException {
    return shelf.read(id, Servers::toServer);
  }

  private static Document patch(Document server, Server planned) {
    planned.name().configured().ifPresent(name -> server.put("name", name));
    planned.age().configured().ifPresent(age -> server.put("age", Value.of(age)));
    planned.enabled().configured().ifPresent(enabled -> server.put("enabled", Value.of(enabled)));
    planned.aliases().configured().ifPresent(aliases -> server.put("aliases", aliases(aliases)));
    planned.tags().configured().ifPresent(tags -> server.put("tags", tags(tags)));
    planned.subnets().configured().ifPresent(subnets -> server.putAll("subnets", subnets(subnets)));
    return server;
  }

  private static Value aliases(List<String> aliases) {
    return Value.tuple(aliases.stream().map(Value::of).toList());
  }

  private static Value tags(Map<String, String> tags) {
    Map<String, Value> values = new HashMap<>();
    tags.forEach((key, tag) -> values.put(key, Value.of(tag)));
    return Value.object(values);
  }

  private static Stream<Document> subnets(Set<Subnet> subnets) {
    return subnets.stream().map(it -> new Document().put("name", it.name()).put("cidr", it.cidr()));
  }

  private static Server toServer(Document server) {
    return new Server(
        OptionalComputed.from(server.text("name")),
        OptionalComputed.from(server.whole("age")),
        OptionalComputed.from(server.find("enabled").map(Value::asBool)),
        OptionalComputed.from(
            server.find("aliases").map(it -> it.elements().stream().map(Value::asString).toList())),
        OptionalComputed.from(server.find("tags").map(Servers::toTags)),
        OptionalComputed.of(
            server.members("subnets").map(Servers::toSubnet).collect(Collectors.toSet())),
        Computed.of(server.get("id").asString()));
  }

  private static Map<String, String> toTags(Value tags) {
    return tags.entries().entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, tag -> tag.getValue().asString()));
  }

  private static Subnet toSubnet(Document subnet) {
    return new Subnet(subnet.get("name").asString(), subnet.get("cidr").asString());
  }
}
