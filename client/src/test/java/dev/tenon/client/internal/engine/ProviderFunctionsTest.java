package dev.tenon.client.internal.engine;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.client.internal.config.Sources;
import dev.tenon.client.internal.config.load.ConfigurationLoader;
import dev.tenon.client.internal.engine.schedule.Parallelism;
import dev.tenon.client.internal.host.Providers;
import dev.tenon.client.internal.lifecycle.LogHold;
import dev.tenon.client.internal.machine.Machine;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.PlanOptions;
import dev.tenon.client.internal.plan.Progress;
import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.provider.FunctionSignature;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Docs;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.proto.internal.wire.RemoteProvider;
import dev.tenon.proto.internal.wire.ServedProvider;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ProviderFunctionsTest {
  private static final FunctionSignature OF_TEXT =
      new FunctionSignature(
          List.of(new FunctionSignature.Parameter("text", Type.STRING, false, false, Docs.NONE)),
          null,
          Type.STRING,
          "",
          Docs.NONE);

  private final List<String> calls = new ArrayList<>();
  private final CompletableFuture<String> released = new CompletableFuture<>();

  @TempDir Path directory;

  /** Its functions put its prefix before a text. It has "late" only once it is configured. */
  private final class Prefixer implements ProviderService {
    private String prefix = "";

    @Override
    public CompletableFuture<Reply<ProviderSchema>> schema() {
      Block settings =
          Block.of(Map.of("prefix", Attribute.of(Type.STRING, Attribute.Flag.OPTIONAL)), Map.of());
      return completedFuture(
          Reply.of(
              ProviderSchema.builder(new Schema(0, settings))
                  .functions(
                      prefix.isEmpty()
                          ? Map.of("early", OF_TEXT)
                          : Map.of("early", OF_TEXT, "late", OF_TEXT))
                  .build()));
    }

    @Override
    public CompletableFuture<List<Diagnostic>> configure(Requests.Configure request) {
      prefix = request.config().get("prefix").asString();
      return completedFuture(
          prefix.isEmpty() ? List.of(Diagnostic.error("No credentials", "")) : List.of());
    }

    /** The call for "waits" is answered only when that for "releases" has come. */
    @Override
    public CompletableFuture<Reply<Value>> call(Requests.Call request) {
      String text = request.arguments().get(0).asString();
      calls.add(text);
      if (text.equals("releases")) {
        released.complete(text);
      }
      return (text.equals("waits") ? released : completedFuture(text))
          .thenApply(any -> Reply.of(Value.of(prefix + text)));
    }
  }

  /** Each process is reached through the wire's encoding. */
  private final class Prefixers implements Providers {
    @Override
    public ProviderSchema schema(ProviderSource source) {
      return open(source).schema().join().orThrow();
    }

    @Override
    public ProviderService unconfigured(ProviderSource source) {
      return open(source);
    }

    @Override
    public ProviderService open(ProviderSource source) {
      Prefixer process = new Prefixer();
      return RemoteProvider.of(
          "acme",
          (rpc, request, replies) -> new ServedProvider(process).call(rpc, request, replies),
          text -> text);
    }

    @Override
    public void release(ProviderSource source, ProviderService service) {}

    @Override
    public void conceal(String secret) {}

    @Override
    public Runnable holdLog(LogHold kind) {
      return () -> {};
    }

    @Override
    public void stopAll() {}
  }

  private EngineResult<Plan> plan(String prefix, String... values) {
    StringBuilder text =
        new StringBuilder(
            """
            terraform {
              required_providers { acme = { source = "example/acme" } }
            }
            provider "acme" { prefix = "%s" }
            provider "acme" {
              alias  = "west"
              prefix = provider::acme::early("w-")
            }
            """
                .formatted(prefix));
    for (int i = 0; i < values.length; i++) {
      text.append("output \"o%d\" { value = provider::acme::%s }\n".formatted(i, values[i]));
    }
    return new Engine(
            new ConfigurationLoader(directory)
                .reading(Sources.of(Map.of("main.tf", text.toString())))
                .load(new Diagnostics()),
            new Prefixers(),
            new Engine.Settings(
                new Workplace(directory, Map.of()),
                directory,
                "default",
                Parallelism.USUAL,
                Machine.REAL))
        .plan(State.EMPTY, PlanOptions.of(PlanMode.NORMAL), Map.of(), Progress.SILENT);
  }

  private static List<String> outputs(EngineResult<Plan> result) {
    assertThat(result.hasErrors()).as(messages(result)).isFalse();
    return result.value().outputs().stream().map(output -> output.after().asString()).toList();
  }

  private static String messages(EngineResult<Plan> result) {
    return result.diagnostics().stream()
        .map(one -> one.summary() + ": " + one.detail())
        .toList()
        .toString();
  }

  @Test
  void aFunctionRunsWithTheConfigurationThatItsNameGives() {
    assertThat(
            outputs(
                plan(
                    "d-",
                    "early(\"a\")",
                    "late(\"b\")",
                    "west::early(\"c\")",
                    "west::late(\"d\")")))
        .containsExactly("d-a", "d-b", "d-w-c", "d-w-d");
  }

  @Test
  void anAliasOrAFunctionThatDoesNotExistIsAnError() {
    assertThat(plan("d-", "east::early(\"a\")"))
        .matches(EngineResult::hasErrors)
        .extracting(ProviderFunctionsTest::messages)
        .asString()
        .contains("east");
    assertThat(messages(plan("d-", "laet(\"a\")"))).contains("Did you mean \"late\"?");
  }

  @Test
  void aFunctionOfTheSchemaRunsEvenIfItsProviderCannotBeConfigured() {
    EngineResult<Plan> early = plan("", "early(\"a\")");

    assertThat(outputs(early)).containsExactly("a");
    assertThat(messages(early)).contains("Provider functions run without a configuration");
    assertThat(messages(plan("", "late(\"a\")"))).contains("No credentials");
  }

  @Test
  void aCallInFlightHoldsNothingElseUp() {
    assertThat(outputs(plan("d-", "late(\"waits\")", "late(\"releases\")", "late(\"waits\")")))
        .containsExactly("d-waits", "d-releases", "d-waits");
  }

  @Test
  void equalCallsAreMadeOnce() {
    plan("d-", "late(\"same\")", "late(\"same\")");

    assertThat(calls).containsOnlyOnce("same");
  }
}
