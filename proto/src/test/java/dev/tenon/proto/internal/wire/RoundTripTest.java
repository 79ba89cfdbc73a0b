package dev.tenon.proto.internal.wire;

import static dev.tenon.proto.internal.schema.Attribute.Flag.COMPUTED;
import static dev.tenon.proto.internal.schema.Attribute.Flag.MAY_GO_UNSTORED;
import static dev.tenon.proto.internal.schema.Attribute.Flag.OPTIONAL;
import static dev.tenon.proto.internal.schema.Attribute.Flag.REQUIRED;
import static dev.tenon.proto.internal.schema.Attribute.Flag.SENSITIVE;
import static dev.tenon.proto.internal.schema.Attribute.Flag.WRITE_ONLY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.plugin.Connection;
import dev.tenon.proto.internal.plugin.PluginServer;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.Expansion;
import dev.tenon.proto.internal.provider.FunctionSignature;
import dev.tenon.proto.internal.provider.IdentitySchema;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderCapability;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.RawState;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Docs;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What one end says is what the other hears, through both adapters. */
class RoundTripTest {
  private static final Docs DOCS = new Docs("*text*", true, true, "use another");
  private static final Block MEMBER =
      Block.of(Map.of("name", Attribute.of(Type.STRING, REQUIRED)), Map.of());
  private static final Nested KEYED = new Nested(Nesting.SET, MEMBER, 1, 3, List.of("name"));
  private static final Schema RICH =
      new Schema(
          4,
          new Block(
              Map.of(
                  "secret", Attribute.of(Type.STRING, OPTIONAL, SENSITIVE, MAY_GO_UNSTORED),
                  "token", new Attribute(Type.DYNAMIC, null, Set.of(OPTIONAL, WRITE_ONLY), DOCS),
                  "members", Attribute.of(KEYED, COMPUTED)),
              Map.of("member", KEYED, "group", Nested.of(Nesting.GROUP, MEMBER)),
              DOCS));
  private static final FunctionSignature.Parameter TEXT =
      new FunctionSignature.Parameter("text", Type.STRING, true, false, Docs.NONE);
  private static final FunctionSignature JOIN =
      new FunctionSignature(List.of(TEXT), TEXT, Type.STRING, "Joins.", DOCS);
  private static final IdentitySchema IDENTITY =
      new IdentitySchema(
          2, Map.of("name", new IdentitySchema.Member(Type.STRING, true, false, "Its name.")));

  private static final Value A = named("a");
  private static final Value B = named("b");
  private static final RemoteObject OBJECT = new RemoteObject(A, Bytes.utf8("private"), B);
  private static final RawState STORED = new RawState(3, Bytes.utf8("{}"), Map.of("k", "v"));
  private static final Context INSTANCE =
      Context.TENON
          .withKey(Value.of(0))
          .withUnstored(
              List.of(Path.of("set").then(Context.EVERY).attribute("a"), Path.of("m").key("k")));
  private static final Context WITH_META = INSTANCE.withKey(Value.of("")).withProviderMeta(B);
  private static final List<Diagnostic> WARNINGS =
      List.of(Diagnostic.warning("Careful", "Now.").atPath(Path.of("list").index(0)));

  private final List<Object> heard = new ArrayList<>();
  private CompletableFuture<?> answer;
  private final Exchange served = new ServedProvider(scripted());
  private final ProviderService remote = RemoteProvider.of("acme/thing", served);

  private static Value named(String name) {
    return Value.object(Map.of("name", Value.of(name)));
  }

  private static ProviderSchema schema() {
    Schema plain = new Schema(0, MEMBER);
    ProviderSchema.Builder schema =
        ProviderSchema.builder(plain)
            .providerMeta(plain)
            .capabilities(Set.of(ProviderCapability.values()))
            .identities(Map.of("t", IDENTITY))
            .functions(Map.of("join", JOIN));
    for (Kind kind : Kind.values()) {
      schema.types(kind, Map.of("t", plain, "rich", RICH));
    }
    return schema.build();
  }

  /** Notes each request, and gives {@link #answer} to all. */
  private ProviderService scripted() {
    return (ProviderService)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {ProviderService.class},
            (self, method, arguments) -> {
              if (method.getName().equals("schema")) {
                return completedFuture(Reply.of(schema()));
              }
              heard.add(arguments[0]);
              return answer;
            });
  }

  private <Q, R> void assertCrosses(Function<Q, CompletableFuture<R>> call, Q request, R reply) {
    heard.clear();
    answer = completedFuture(reply);
    assertThat(call.apply(request).join()).isEqualTo(reply);
    assertThat(heard).containsExactly(request);
  }

  @Test
  void theSchemaCrossesWithItsExtensions() {
    ProviderSchema schema = remote.schema().join().orThrow();
    assertThat(Kind.values())
        .allSatisfy(kind -> assertThat(schema.find(kind, "rich")).isEqualTo(RICH));
    assertThat(schema.capabilities()).containsExactlyInAnyOrder(ProviderCapability.values());
    assertThat(schema.function("join")).isEqualTo(JOIN);
    assertThat(schema.identity("t")).isEqualTo(IDENTITY);
  }

  @Test
  void protocol5NumbersTheEndOfAnAttributeDifferently() throws IOException {
    Wire.Attribute head =
        Wire.Attribute.newBuilder()
            .setName("a")
            .setType(ByteString.copyFromUtf8("\"bool\""))
            .build();
    Wire.AttributeTail5 tail =
        Wire.AttributeTail5.newBuilder().setWriteOnly(true).setDeprecationMessage("old").build();
    Wire.Attribute whole =
        Wire.Attribute.parseFrom(head.toByteString().concat(tail.toByteString()));
    Schema schema =
        SchemaDecoder.schema(
            Wire.Schema.newBuilder()
                .setBlock(Wire.Block.newBuilder().addAttributes(whole))
                .build());
    assertThat(schema.block().attributes().get("a"))
        .isEqualTo(
            new Attribute(Type.BOOL, null, Set.of(WRITE_ONLY), new Docs("", false, false, "old")));
  }

  @ParameterizedTest
  @EnumSource(Kind.class)
  void validationCarriesTheExpansion(Kind kind) {
    for (Expansion expansion :
        List.of(Expansion.ABSENT, Expansion.UNKNOWN, Expansion.known(0), Expansion.known(7))) {
      assertCrosses(
          remote::validate, new Requests.Validate(kind, "t", A, expansion, INSTANCE), WARNINGS);
    }
  }

  @Test
  void theCallsOfAResourceCross() {
    assertCrosses(
        remote::read, new Requests.Read("t", OBJECT, WITH_META), Reply.of(OBJECT, WARNINGS));
    assertCrosses(
        remote::plan,
        new Requests.Plan("t", OBJECT, B, named("c"), WITH_META),
        Reply.of(new Results.Planned(OBJECT, List.of(Path.of("name")), true), WARNINGS));
    assertCrosses(
        remote::apply,
        new Requests.Apply("t", B, OBJECT, named("c"), WITH_META),
        Reply.of(new Results.Applied(OBJECT, true), WARNINGS));
    assertCrosses(
        remote::importResource,
        new Requests.Import("t", "id", B, INSTANCE),
        Reply.of(List.of(new Results.Imported("t", OBJECT))));
    assertCrosses(
        remote::move,
        new Requests.Move("a/b/c", "old", STORED, Bytes.utf8("p"), STORED, "t"),
        Reply.of(OBJECT));
    assertCrosses(remote::upgradeState, new Requests.Upgrade("t", STORED), Reply.of(A));
    assertCrosses(remote::upgradeIdentity, new Requests.Upgrade("t", STORED), Reply.of(A));
    assertCrosses(remote::generateConfig, new Requests.Generate("t", A), Reply.of(B));
  }

  @Test
  void theOtherCallsCross() {
    Instant later = Instant.ofEpochSecond(2_000_000_000, 5);
    Requests.Lease lease = new Requests.Lease("t", Bytes.utf8("lease"));
    assertCrosses(remote::validateProvider, A, WARNINGS);
    assertCrosses(remote::configure, new Requests.Configure(A, "1.11.5", Context.STOCK), WARNINGS);
    assertCrosses(remote::readData, new Requests.Evaluate("t", A, WITH_META), Reply.of(B));
    assertCrosses(
        remote::open,
        new Requests.Evaluate("t", A, INSTANCE),
        Reply.of(new Results.Opened(B, Bytes.utf8("lease"), later)));
    assertCrosses(remote::renew, lease, Reply.of(new Results.Renewed(Bytes.EMPTY, later)));
    assertCrosses(remote::close, lease, WARNINGS);
    assertCrosses(
        remote::planAction, new Requests.Evaluate("t", A, INSTANCE), Reply.of(A, WARNINGS));
    Requests.Call call = new Requests.Call("join", List.of(Value.of("a"), Value.of("b")));
    assertCrosses(remote::call, call, Reply.of(Value.of("ab")));
    assertCrosses(
        remote::call,
        call,
        Reply.failed(Diagnostic.error("Error in function call", "No.").atPath(Path.ROOT.index(0))));
  }

  @Test
  void streamsCrossInOrder() {
    Reply<Results.Found> found = Reply.of(new Results.Found("first", B, A));
    ProviderService streaming =
        new ProviderService() {
          @Override
          public CompletableFuture<Reply<ProviderSchema>> schema() {
            return completedFuture(Reply.of(RoundTripTest.schema()));
          }

          @Override
          public CompletableFuture<List<Diagnostic>> search(
              Requests.Search request, Consumer<Reply<Results.Found>> sink) {
            sink.accept(found);
            return completedFuture(WARNINGS);
          }

          @Override
          public CompletableFuture<List<Diagnostic>> invokeAction(
              Requests.Evaluate request, Consumer<String> progress) {
            List.of("one", "two").forEach(progress);
            return completedFuture(WARNINGS);
          }
        };
    try (PluginServer server = PluginServer.start(streaming);
        Connection connection = server.connect("acme/thing")) {
      ProviderService far = RemoteProvider.of("acme/thing", connection);
      assertThat(far.search(new Requests.Search("t", A, true, 9), heard::add).join())
          .isEqualTo(WARNINGS);
      assertThat(far.invokeAction(new Requests.Evaluate("t", A, INSTANCE), heard::add).join())
          .isEqualTo(WARNINGS);
    }
    assertThat(heard).containsExactly(found, "one", "two");
  }

  @Test
  void aValuePastTheDefaultLimitOfGrpcCrosses() {
    RemoteObject large = RemoteObject.of(named("x".repeat(6 << 20)));
    answer = completedFuture(Reply.of(large));
    try (PluginServer server = PluginServer.start(scripted());
        Connection connection = server.connect("acme/thing")) {
      Reply<RemoteObject> reply =
          RemoteProvider.of("acme/thing", connection)
              .read(new Requests.Read("t", large, INSTANCE))
              .join();
      assertThat(reply.orThrow().equals(large)).isTrue();
    }
  }

  @Test
  void failuresAndDeferralsCrossWithOrWithoutAResult() {
    List<Diagnostic> errors = List.of(Diagnostic.error("Refused", "By the service."));
    Requests.Apply apply = new Requests.Apply("t", B, OBJECT, A, INSTANCE);
    assertCrosses(remote::apply, apply, Reply.failed(errors));
    assertCrosses(remote::apply, apply, Reply.of(new Results.Applied(OBJECT, false), errors));
    Requests.Read read = new Requests.Read("t", OBJECT, INSTANCE);
    assertCrosses(remote::read, read, Reply.failed(errors));
    assertCrosses(remote::read, read, new Reply<>(OBJECT, List.of(), Reply.Deferral.ABSENT_PREREQ));
    assertCrosses(remote::read, read, new Reply<>(null, List.of(), Reply.Deferral.UNKNOWN));
  }

  @Test
  void anExceptionInAProviderIsAnErrorWithoutItsMessage() {
    answer = CompletableFuture.failedFuture(new IllegalStateException("swordfish"));
    assertThatThrownBy(remote.read(new Requests.Read("t", OBJECT, INSTANCE)).join()::orThrow)
        .hasMessageContaining("IllegalStateException")
        .hasMessageNotContaining("swordfish");
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.MATCH_NONE,
      names = {"METADATA", ".*SCHEMA.*", "FUNCTIONS", "STOP"})
  void aMalformedRequestIsReportedAndNeverReachesTheProvider(Rpc rpc) {
    assertThat(served.call(rpc, new byte[] {0x0a, 0x7f}).join())
        .asString(UTF_8)
        .contains("is invalid");
    assertThat(heard).isEmpty();
  }

  @Test
  void aMalformedReplyIsAnErrorThatNamesTheProvider() {
    Wire.DynamicValue wrong = Payloads.encode(Value.of(true), Type.BOOL);
    for (byte[] reply :
        List.of(
            new byte[] {0x0a, 0x7f},
            Wire.ReadResponse.newBuilder().setNewState(wrong).build().toByteArray())) {
      assertThatThrownBy(
              replying(reply).read(new Requests.Read("t", OBJECT, INSTANCE)).join()::orThrow)
          .hasMessageContainingAll("acme/thing", "ReadResource", "invalid");
    }
  }

  @Test
  void anObjectThatWasMadeSurvivesABrokenIdentity() {
    byte[] reply =
        Wire.ApplyResponse.newBuilder()
            .setNewState(
                Wire.DynamicValue.newBuilder().setJson(ByteString.copyFromUtf8("{\"name\":\"a\"}")))
            .setNewIdentity(
                Wire.Identity.newBuilder()
                    .setIdentityData(Payloads.encode(Value.of(1), Type.NUMBER)))
            .build()
            .toByteArray();
    Reply<Results.Applied> applied =
        replying(reply).apply(new Requests.Apply("t", B, OBJECT, A, INSTANCE)).join();
    assertThat(applied.hasErrors()).isTrue();
    assertThat(applied.result().object().value()).isEqualTo(A);
  }

  private static ProviderService replying(byte[] reply) {
    Exchange exchange =
        (rpc, request, replies) -> {
          replies.accept(reply);
          return completedFuture(null);
        };
    return new RemoteProvider(
        "acme/thing", exchange, completedFuture(Reply.of(schema())), UnaryOperator.identity());
  }
}
