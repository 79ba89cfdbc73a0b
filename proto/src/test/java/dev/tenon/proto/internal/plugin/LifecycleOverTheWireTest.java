package dev.tenon.proto.internal.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.Expansion;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.RawState;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.wire.RemoteProvider;
import dev.tenon.testing.Peers;
import dev.tenon.value.Value;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One suite for every way of reaching a provider, each a real process behind mutual TLS. */
class LifecycleOverTheWireTest {
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class Suite {
    private final int protocol;
    private final String type;
    private final Map<String, Value> arguments;
    private PluginProcess process;
    private ProviderService provider;
    private Block block;

    Suite(int protocol, String type, Map<String, Value> arguments) {
      this.protocol = protocol;
      this.type = type;
      this.arguments = arguments;
    }

    abstract Path executable(Path scratch) throws IOException;

    Map<String, Value> settings() {
      return Map.of();
    }

    @BeforeAll
    void launch(@TempDir Path scratch) throws IOException {
      process = PluginProcess.start(Launch.of("tested", executable(scratch), System.getenv()));
      provider = RemoteProvider.of("tested", process);
      ProviderSchema schema = provider.schema().join().orThrow();
      block = schema.require(Kind.RESOURCE, type).block();
      Value settings = filled(schema.provider().block(), settings());
      assertThat(provider.validateProvider(settings).join()).isEmpty();
      assertThat(
              provider.configure(new Requests.Configure(settings, "1.11.0", Context.TENON)).join())
          .isEmpty();
    }

    @AfterAll
    void closingEndsTheProcess() {
      if (process != null) {
        long pid = process.pid().join();
        process.close();
        assertThat(ProcessHandle.of(pid)).isEmpty();
      }
    }

    @Test
    void negotiatesItsProtocolAndTls() {
      assertThat(process.handshake().join().protocol()).isEqualTo(protocol);
      assertThat(process.handshake().join().certificate()).isNotEmpty();
    }

    @Test
    void acceptsTheExtensionsInValidation() {
      Requests.Validate request =
          new Requests.Validate(Kind.RESOURCE, type, config(), Expansion.known(3), Context.TENON);
      assertThat(provider.validate(request).join()).isEmpty();
    }

    @Test
    void createsUpgradesReadsAndDeletes() {
      RemoteObject planned = planCreate().join().orThrow().object();
      assertThat(planned.value().get("id").isKnown()).isFalse();

      RemoteObject made = apply(nothing(), planned, config());
      assertThat(made.value().isWhollyKnown()).isTrue();
      assertThat(made.value().get("id").asString()).isNotEmpty();
      assertThat(made.value().entries()).containsAllEntriesOf(arguments);

      long version = provider.schema().join().orThrow().require(Kind.RESOURCE, type).version();
      RawState stored = RawState.ofJson(version, JsonCodec.encode(made.value(), block.type()));
      assertThat(provider.upgradeState(new Requests.Upgrade(type, stored)).join().orThrow())
          .isEqualTo(made.value());

      RemoteObject read =
          provider.read(new Requests.Read(type, made, Context.TENON)).join().orThrow();
      assertThat(read.value().get("id")).isEqualTo(made.value().get("id"));
      assertThat(apply(read.value(), read.withValue(nothing()), nothing()).value().isNull())
          .isTrue();
    }

    @Test
    void answersHundredsOfCallsInFlight() {
      List<CompletableFuture<Reply<Results.Planned>>> calls =
          Stream.generate(this::planCreate).limit(200).toList();
      assertThat(calls).allSatisfy(call -> assertThat(call.join().diagnostics()).isEmpty());
    }

    @Test
    void anUnknownTypeIsAnErrorThatNamesIt() {
      Requests.Read request =
          new Requests.Read("no_such", RemoteObject.of(config()), Context.TENON);
      assertThatThrownBy(provider.read(request).join()::orThrow).hasMessageContaining("no_such");
    }

    private CompletableFuture<Reply<Results.Planned>> planCreate() {
      Context instance = Context.TENON.withKey(Value.of("blue"));
      return provider.plan(
          new Requests.Plan(type, RemoteObject.of(nothing()), config(), config(), instance));
    }

    private RemoteObject apply(Value prior, RemoteObject planned, Value config) {
      return provider
          .apply(new Requests.Apply(type, prior, planned, config, Context.TENON))
          .join()
          .orThrow()
          .object();
    }

    private Value config() {
      return filled(block, arguments);
    }

    private Value nothing() {
      return Value.nullOf(block.type());
    }

    private static Value filled(Block block, Map<String, Value> arguments) {
      Map<String, Value> all = new HashMap<>(block.emptyValue().entries());
      all.putAll(arguments);
      return Value.object(all);
    }
  }

  @Nested
  class GoOnProtocol5 extends Suite {
    GoOnProtocol5() {
      super(5, "random_pet", Map.of("prefix", Value.of("é")));
    }

    @Override
    Path executable(Path scratch) {
      return Peers.provider("random");
    }
  }

  @Nested
  class GoOnProtocol6 extends Suite {
    private static final String OBJECT = "{\"id\":\"7\"}";
    private HttpServer service;

    GoOnProtocol6() {
      super(6, "restapi_object", Map.of("path", Value.of("/things"), "data", Value.of(OBJECT)));
    }

    @Override
    Path executable(Path scratch) throws IOException {
      service = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
      service.createContext(
          "/",
          exchange -> {
            exchange.sendResponseHeaders(200, OBJECT.length());
            exchange.getResponseBody().write(OBJECT.getBytes(UTF_8));
            exchange.close();
          });
      service.start();
      return Peers.provider("restapi");
    }

    @Override
    Map<String, Value> settings() {
      return Map.of("uri", Value.of("http://localhost:" + service.getAddress().getPort()));
    }

    @AfterAll
    void stopService() {
      service.stop(0);
    }
  }

  @Nested
  class JavaOnProtocol6 extends Suite {
    JavaOnProtocol6() {
      super(6, "echo_note", Map.of("text", Value.of("x".repeat(5000))));
    }

    @Override
    Path executable(Path scratch) throws IOException {
      return EchoProvider.install(scratch);
    }
  }
}
