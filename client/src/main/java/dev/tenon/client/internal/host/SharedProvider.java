package dev.tenon.client.internal.host;

import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.Reply;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A provider in this process, whose one service every configuration gets. */
record SharedProvider(ProviderService service) implements HostedProvider {
  @Override
  public void start() {}

  @Override
  public CompletableFuture<Reply<ProviderSchema>> schema() {
    return service.schema();
  }

  @Override
  public ProviderService unconfigured() {
    return service;
  }

  @Override
  public ProviderService open() {
    return service;
  }

  @Override
  public List<ProviderService> services() {
    return List.of(service);
  }

  @Override
  public void beginClose() {}

  @Override
  public void close() {}
}
