package dev.tenon.testkit.providers.lab;

import dev.tenon.sdk.Call;
import dev.tenon.sdk.Check;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.ConflictsWith;
import dev.tenon.sdk.Description;
import dev.tenon.sdk.ExactlyOneOf;
import dev.tenon.sdk.Identity;
import dev.tenon.sdk.ProviderException;
import dev.tenon.sdk.Resource;
import dev.tenon.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code lab_route}, whose arguments constrain each other. */
final class Routes implements Resource<Routes.Route> {
  private static final String CIDR = "destination_cidr_block";
  private static final String IPV6 = "destination_ipv6_cidr_block";
  private static final String PREFIX_LIST = "destination_prefix_list_id";
  private static final String GATEWAY = "gateway_id";
  private static final String NAT_GATEWAY = "nat_gateway_id";

  @Description("A route to exactly one destination.")
  @ExactlyOneOf({"destinationCidrBlock", "destinationIpv6CidrBlock", "destinationPrefixListId"})
  record Route(
      @Check(Cidr.class) Optional<String> destinationCidrBlock,
      Optional<String> destinationIpv6CidrBlock,
      Optional<String> destinationPrefixListId,
      @ConflictsWith("natGatewayId") Optional<String> gatewayId,
      Optional<String> natGatewayId,
      @Identity Computed<String> id) {}

  @Description("Finds the one route to a destination.")
  @ExactlyOneOf({"destinationCidrBlock", "destinationIpv6CidrBlock", "destinationPrefixListId"})
  record Lookup(
      @Check(Cidr.class) Optional<String> destinationCidrBlock,
      Optional<String> destinationIpv6CidrBlock,
      Optional<String> destinationPrefixListId,
      Computed<Optional<String>> gatewayId,
      Computed<Optional<String>> natGatewayId,
      Computed<String> id) {

    boolean finds(Route route) {
      return destinationCidrBlock.equals(route.destinationCidrBlock())
          && destinationIpv6CidrBlock.equals(route.destinationIpv6CidrBlock())
          && destinationPrefixListId.equals(route.destinationPrefixListId());
    }
  }

  private final Shelf shelf;

  Routes(Path service) {
    shelf = new Shelf(service, "lab_route");
  }

  @Override
  public Route create(Route planned, Call call) throws IOException {
    return toRoute(shelf.write(Shelf.newId("rt"), toDocument(planned)));
  }

  @Override
  public Optional<Route> read(Route prior, Call call) throws IOException {
    return importById(prior.id().get(), call);
  }

  @Override
  public Route update(Route prior, Route planned, Call call) throws IOException {
    return toRoute(shelf.write(prior.id().get(), toDocument(planned)));
  }

  @Override
  public void delete(Route prior, Call call) throws IOException {
    shelf.delete(prior.id().get());
  }

  @Override
  public Optional<Route> importById(String id, Call call) throws IOException {
    return shelf.read(id, Routes::toRoute);
  }

  Lookup lookUp(Lookup wanted, Call call) throws IOException {
    List<Route> found = new ArrayList<>();
    for (String id : shelf.ids()) {
      importById(id, call).filter(wanted::finds).ifPresent(found::add);
    }
    if (found.size() != 1) {
      throw new ProviderException(
          found.isEmpty() ? "Route not found" : "Several routes found",
          found.size() + " routes have this destination, and a lookup needs exactly one.");
    }
    Route route = found.get(0);
    return new Lookup(
        route.destinationCidrBlock(),
        route.destinationIpv6CidrBlock(),
        route.destinationPrefixListId(),
        Computed.of(route.gatewayId()),
        Computed.of(route.natGatewayId()),
        route.id());
  }

  private static Document toDocument(Route route) {
    return new Document()
        .put(CIDR, route.destinationCidrBlock().map(Value::of))
        .put(IPV6, route.destinationIpv6CidrBlock().map(Value::of))
        .put(PREFIX_LIST, route.destinationPrefixListId().map(Value::of))
        .put(GATEWAY, route.gatewayId().map(Value::of))
        .put(NAT_GATEWAY, route.natGatewayId().map(Value::of));
  }

  private static Route toRoute(Document route) {
    return new Route(
        route.text(CIDR),
        route.text(IPV6),
        route.text(PREFIX_LIST),
        route.text(GATEWAY),
        route.text(NAT_GATEWAY),
        Computed.of(route.get("id").asString()));
  }
}
