package dev.tenon.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.sdk.internal.BuiltProvider;
import dev.tenon.sdk.internal.service.SdkService;
import dev.tenon.value.Value;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Plays a host that calls the provider "acme" in this JVM, where a real one would take too long.
 */
final class Direct implements AutoCloseable {
  static final String TYPE = "acme_thing";

  final SdkService service;

  Direct(Provider.Builder<?> provider) {
    service = (SdkService) BuiltProvider.serviceOf(provider.build());
  }

  static Direct configured(Provider.Builder<?> provider) {
    Direct host = new Direct(provider);
    assertThat(host.configure("{}")).isEmpty();
    return host;
  }

  List<Diagnostic> configure(String json) {
    Value settings = decode(json, service.definition().settings().schema());
    return service.configure(new Requests.Configure(settings, "1.11.5", Context.STOCK)).join();
  }

  /** An {@code acme_thing}, in which all that the JSON leaves out is null. */
  Value thing(String json) {
    return decode(json, service.definition().resource(TYPE).schema());
  }

  private static Value decode(String json, Schema schema) {
    return JsonCodec.decodeDroppingExtras(json.getBytes(UTF_8), schema.block().type());
  }

  Reply<Results.Planned> plan(RemoteObject prior, String json) {
    Value config = thing(json);
    return service.plan(new Requests.Plan(TYPE, prior, config, config, Context.STOCK)).join();
  }

  CompletableFuture<Reply<Results.Applied>> apply(RemoteObject prior, String json) {
    RemoteObject planned = plan(prior, json).orThrow().object();
    return service.apply(
        new Requests.Apply(TYPE, prior.value(), planned, thing(json), Context.STOCK));
  }

  CompletableFuture<Reply<Results.Applied>> create(String json) {
    return apply(RemoteObject.of(thing("null")), json);
  }

  Reply<RemoteObject> read(RemoteObject prior) {
    return service.read(new Requests.Read(TYPE, prior, Context.STOCK)).join();
  }

  @Override
  public void close() {
    service.close();
  }
}
