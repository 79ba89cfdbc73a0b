package dev.tenon.client.internal.host;

import dev.tenon.proto.internal.plugin.Connection;
import dev.tenon.proto.internal.plugin.Handshake;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.wire.Exchange;
import dev.tenon.proto.internal.wire.RemoteProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/**
 * A provider that runs already. Each configuration gets a connection of its own, as under OpenTofu,
 * by which the provider can tell them apart.
 */
final class ReattachedProvider implements HostedProvider {
  private final String name;
  private final Handshake handshake;
  private final UnaryOperator<Exchange> tracing;
  private final UnaryOperator<String> scrub;
  private final List<Connection> connections = new ArrayList<>();
  private final List<ProviderService> services = new ArrayList<>();
  private final ProviderService unconfigured;
  private boolean closed;

  ReattachedProvider(
      String name,
      Handshake handshake,
      UnaryOperator<Exchange> tracing,
      UnaryOperator<String> scrub) {
    this.name = name;
    this.handshake = handshake;
    this.tracing = tracing;
    this.scrub = scrub;
    unconfigured = RemoteProvider.of(name, connect(), scrub);
    services.add(unconfigured);
  }

  private Exchange connect() {
    Connection connection = Connection.to(name, handshake, null);
    connections.add(connection);
    return tracing.apply(connection);
  }

  @Override
  public void start() {}

  @Override
  public CompletableFuture<Reply<ProviderSchema>> schema() {
    return unconfigured.schema();
  }

  @Override
  public ProviderService unconfigured() {
    return unconfigured;
  }

  @Override
  public synchronized ProviderService open() {
    if (closed) {
      throw ProviderHost.closedError(name);
    }
    ProviderService service = new RemoteProvider(name, connect(), schema(), scrub);
    services.add(service);
    return service;
  }

  @Override
  public synchronized List<ProviderService> services() {
    return List.copyOf(services);
  }

  @Override
  public void beginClose() {}

  @Override
  public synchronized void close() {
    closed = true;
    connections.forEach(Connection::close);
  }
}
