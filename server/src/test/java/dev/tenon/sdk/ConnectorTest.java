package dev.tenon.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ConnectorTest {
  record Settings(String name) {}

  record Thing(Optional<String> label) {}

  record Pool(String name, List<String> events) implements AutoCloseable {
    @Override
    public void close() throws IOException {
      events.add("close " + name);
      if (name.equals("stuck")) {
        throw new IOException("cannot close");
      }
    }
  }

  private final List<String> events = new CopyOnWriteArrayList<>();

  private Provider.Builder<Pool> pooled() {
    return Provider.named("acme", Settings.class, settings -> new Pool(settings.name(), events));
  }

  private static String named(String name) {
    return "{\"name\": \"" + name + "\"}";
  }

  @Test
  void aConnectorWarnsAndLearnsBothVersions() {
    Provider.Builder<String> provider =
        Provider.namedWithCall(
            "acme",
            Settings.class,
            (settings, call) -> {
              call.warn(
                  "Agent",
                  call.coreVersion().orElseThrow() + " " + call.providerVersion().orElse("dev"));
              return settings.name();
            });
    try (Direct direct = new Direct(provider.version("2.1.0"))) {
      assertThat(direct.configure(named("a")))
          .containsExactly(Diagnostic.warning("Agent", "1.11.5 2.1.0"));
    }
  }

  @Test
  void eachResultIsClosedOnceWhenItIsDoneWith() {
    Direct direct = new Direct(pooled());
    direct.configure(named("stuck"));
    assertThat(direct.configure(named("b"))).isEmpty();
    assertThat(events).containsExactly("close stuck");

    Value unknown = Value.object(Map.of("name", Value.unknown(Type.STRING)));
    direct.service.configure(new Requests.Configure(unknown, "", Context.STOCK)).join();
    direct.configure(named("c"));
    direct.close();
    direct.close();
    direct.configure(named("late"));

    assertThat(events).containsExactly("close stuck", "close b", "close c", "close late");
  }

  @Test
  void aResultThatIsGivenAgainStaysOpen() {
    Pool only = new Pool("only", events);
    try (Direct direct = new Direct(Provider.named("acme", Settings.class, settings -> only))) {
      direct.configure(named("a"));
      direct.configure(named("b"));
      assertThat(events).isEmpty();
    }
    assertThat(events).containsExactly("close only");
  }

  @Test
  void aResultIsNotClosedUnderACallThatUsesIt() {
    Semaphore started = new Semaphore(0);
    Semaphore mayEnd = new Semaphore(0);
    Changeable<Thing> things =
        new Changeable<>(
            it -> {
              started.release();
              mayEnd.acquireUninterruptibly();
              events.add("created");
              return it;
            });
    try (Direct direct = new Direct(pooled().resource("thing", Thing.class, pool -> things))) {
      direct.configure(named("a"));
      CompletableFuture<Reply<Results.Applied>> reply = direct.create("{}");
      started.acquireUninterruptibly();
      direct.configure(named("b"));
      mayEnd.release();

      assertThat(reply.join().diagnostics()).isEmpty();
    }
    assertThat(events)
        .startsWith("created")
        .containsExactlyInAnyOrder("created", "close a", "close b");
  }

  /** A provider whose connection deletes the file that its settings name. */
  public static final class Tidy {
    public static void main(String[] args) {
      Provider.<Settings, AutoCloseable>named(
              "acme", Settings.class, settings -> () -> Files.delete(Path.of(settings.name())))
          .resource("thing", Thing.class, shared -> new Changeable<>())
          .build()
          .serve(args);
    }
  }

  @Test
  void theResultIsClosedWhenAHostEndsTheProcess(@TempDir Path folder) throws IOException {
    String script =
        "#!/bin/sh\nexec '%s' -XX:TieredStopAtLevel=1 -cp '%s' '%s'\n"
            .formatted(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                System.getProperty("java.class.path"),
                Tidy.class.getName());
    Cli tofu =
        new Cli(Peers.tofu(), folder)
            .write("bin/terraform-provider-acme", script)
            .write("open", "")
            .write(
                "rc",
                "provider_installation {\n dev_overrides {\n \""
                    + Host.SOURCE
                    + "\" = \""
                    + folder.resolve("bin")
                    + "\"\n }\n}\n")
            .write(
                "main.tf",
                Host.REQUIREMENTS
                    + "provider \"acme\" { name = abspath(\"open\") }\nresource \"acme_thing\" \"t\" {}")
            .with("TF_CLI_CONFIG_FILE", folder.resolve("rc").toString());
    assertThat(folder.resolve("bin/terraform-provider-acme").toFile().setExecutable(true)).isTrue();

    tofu.ok("plan");

    assertThat(folder.resolve("open")).doesNotExist();
  }
}
