package dev.tenon.proto.internal.plugin;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A provider whose one resource is what it was told to be, to be run as a process. */
final class EchoProvider implements ProviderService {
  static final Block NOTE =
      Block.of(
          Map.of(
              "text", Attribute.of(Type.STRING, Attribute.Flag.OPTIONAL),
              "id", Attribute.of(Type.STRING, Attribute.Flag.COMPUTED)),
          Map.of());

  public static void main(String[] arguments) {
    PluginServer.serve(EchoProvider::new);
  }

  /** Writes the script that runs it. */
  static java.nio.file.Path install(java.nio.file.Path folder) throws IOException {
    return Scripts.write(folder, "terraform-provider-echo", "exec " + command());
  }

  static String command() {
    return Scripts.java(EchoProvider.class);
  }

  @Override
  public CompletableFuture<Reply<ProviderSchema>> schema() {
    return completedFuture(
        Reply.of(
            ProviderSchema.builder(Schema.EMPTY)
                .types(Kind.RESOURCE, Map.of("echo_note", new Schema(0, NOTE)))
                .build()));
  }

  @Override
  public CompletableFuture<Reply<Value>> upgradeState(Requests.Upgrade request) {
    return completedFuture(
        Reply.of(JsonCodec.decode(request.stored().json().toArray(), NOTE.type())));
  }

  @Override
  public CompletableFuture<Reply<RemoteObject>> read(Requests.Read request) {
    return completedFuture(Reply.of(request.prior()));
  }

  @Override
  public CompletableFuture<Reply<Results.Planned>> plan(Requests.Plan request) {
    Value planned = request.proposed();
    if (request.prior().value().isNull()) {
      planned = withId(planned, Value.unknown(Type.STRING));
    }
    return completedFuture(
        Reply.of(new Results.Planned(RemoteObject.of(planned), List.of(), false)));
  }

  @Override
  public CompletableFuture<Reply<Results.Applied>> apply(Requests.Apply request) {
    Value planned = request.planned().value();
    if (!planned.isNull() && planned.get("text").equals(Value.of("crash"))) {
      System.out.println("last words");
      Runtime.getRuntime().halt(7);
    }
    Value applied = planned.isNull() ? planned : withId(planned, Value.of("n1"));
    return completedFuture(Reply.of(new Results.Applied(RemoteObject.of(applied), false)));
  }

  private static Value withId(Value note, Value id) {
    return Value.object(Map.of("text", note.get("text"), "id", id));
  }
}
