package dev.tenon.client;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.plugin.PluginServer;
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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailedApplyTest {
  /** Makes its object, and then fails or returns another name than was planned. */
  static final class Unreliable implements ProviderService {
    public static void main(String[] arguments) {
      PluginServer.serve(Unreliable::new);
    }

    @Override
    public CompletableFuture<Reply<ProviderSchema>> schema() {
      Block block =
          Block.of(Map.of("name", Attribute.of(Type.STRING, Attribute.Flag.REQUIRED)), Map.of());
      return completedFuture(
          Reply.of(
              ProviderSchema.builder(Schema.EMPTY)
                  .types(Kind.RESOURCE, Map.of("odd_thing", new Schema(0, block)))
                  .build()));
    }

    @Override
    public CompletableFuture<Reply<Results.Planned>> plan(Requests.Plan request) {
      return completedFuture(
          Reply.of(new Results.Planned(RemoteObject.of(request.proposed()), List.of(), false)));
    }

    @Override
    public CompletableFuture<Reply<Results.Applied>> apply(Requests.Apply request) {
      Results.Applied made =
          new Results.Applied(
              RemoteObject.of(Value.object(Map.of("name", Value.of("half")))), false);
      return completedFuture(
          made.object().value().equals(request.config())
              ? Reply.of(made, List.of(Diagnostic.error("Timed out", "")))
              : Reply.of(made));
    }
  }

  @Test
  void anObjectThatExistsAfterAnErrorOrABrokenPlanIsKeptAndThenReplaced(@TempDir Path folder)
      throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("terraform-provider-odd"),
            "#!/bin/sh\nexec '%s/bin/java' -XX:TieredStopAtLevel=1 -Xlog:disable -cp '%s' '%s'\n"
                .formatted(
                    System.getProperty("java.home"),
                    System.getProperty("java.class.path"),
                    Unreliable.class.getName()));
    script.toFile().setExecutable(true);
    try (Plugin odd = Plugin.launch(script)) {
      ResourceType things = odd.configure(Map.of()).resource("odd_thing");
      Map.of("half", "Timed out", "whole", "inconsistent result")
          .forEach(
              (name, error) -> {
                Change change = things.planCreate(Map.of("name", name));
                assertThatThrownBy(change::apply).hasMessageContaining(error);
                Instance left = change.current().orElseThrow();
                assertThat(left.get("name").asString()).isEqualTo("half");
                assertThat(left.isTainted()).isTrue();
                assertThat(things.planUpdate(left, Map.of("name", "half")).action())
                    .isEqualTo(Change.Action.REPLACE);
              });
    }
  }
}
