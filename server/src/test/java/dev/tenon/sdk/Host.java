package dev.tenon.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.proto.internal.plugin.PluginServer;
import dev.tenon.sdk.internal.BuiltProvider;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import dev.tenon.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A real core in a fresh folder, attached to the provider "acme" in this JVM. */
final class Host implements AfterEachCallback {
  record NoSettings() {}

  static final String SOURCE = "example.com/test/acme";
  static final String REQUIREMENTS =
      "terraform {\n  required_providers {\n    acme = { source = \"" + SOURCE + "\" }\n  }\n}\n";

  private PluginServer server;
  private Cli cli;

  static Provider.Builder<NoSettings> acme() {
    return Provider.named("acme", NoSettings.class, settings -> settings);
  }

  /** A provider whose one type is {@code acme_thing}. */
  static <T extends Record> Provider.Builder<NoSettings> thing(
      Class<T> record, Resource<T> resource) {
    return acme().resource("thing", record, shared -> resource);
  }

  Host tofu(Provider.Builder<?> provider) {
    return attach(Peers.tofu(), provider);
  }

  Host terraform(Provider.Builder<?> provider) {
    return attach(Peers.terraform(), provider);
  }

  /** Called again, it keeps the folder, as when users take a new version of the provider. */
  private Host attach(Path core, Provider.Builder<?> provider) {
    if (server != null) {
      server.close();
    }
    server = PluginServer.start(BuiltProvider.serviceOf(provider.build()));
    cli =
        new Cli(core, cli == null ? newFolder() : cli.directory())
            .with("TF_REATTACH_PROVIDERS", server.reattachJson(SOURCE))
            .with("TF_CLI_ARGS", "-no-color")
            .write("versions.tf", REQUIREMENTS);
    return this;
  }

  Cli cli() {
    return cli;
  }

  Host use(String configuration) {
    cli.write("main.tf", configuration);
    return this;
  }

  /** The body of {@code acme_thing.t}. */
  Host useThing(String body) {
    return use("resource \"acme_thing\" \"t\" {\n" + body + "\n}\n");
  }

  String plan() {
    return cli.ok("plan").text();
  }

  String apply() {
    return cli.ok("apply", "-auto-approve").text();
  }

  void assertSettled() {
    assertThat(plan()).contains("No changes.");
  }

  String failedPlan() {
    return failure("plan");
  }

  String failedApply() {
    return failure("apply", "-auto-approve");
  }

  String failure(String... arguments) {
    Cli.Result result = cli.run(arguments);
    assertThat(result.status()).as(result.text()).isEqualTo(1);
    return result.text();
  }

  String stateText() {
    try {
      return Files.readString(cli.directory().resolve("terraform.tfstate"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Value output(String name) {
    return Json.parse(stateText()).value().get("outputs").get(name).get("value");
  }

  /** The first instance in state. */
  Value instance() {
    Value resource = Json.parse(stateText()).value().get("resources").elements().get(0);
    return resource.get("instances").elements().get(0);
  }

  /** An attribute of the first instance, as JSON. */
  String stored(String attribute) {
    return Json.of(instance().get("attributes").get(attribute)).toString();
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    if (server != null) {
      server.close();
      try (Stream<Path> files = Files.walk(cli.directory())) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  private static Path newFolder() {
    try {
      return Files.createTempDirectory("sdk");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
