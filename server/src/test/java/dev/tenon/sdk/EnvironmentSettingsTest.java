package dev.tenon.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.proto.internal.plugin.PluginServer;
import dev.tenon.sdk.internal.BuiltProvider;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EnvironmentSettingsTest {
  @TempDir Path folder;

  enum Mode {
    PREFER,
    REQUIRE
  }

  record Tls(@Env("PGSSLMODE") @Default("prefer") Mode mode) {}

  record Login(
      @Env("PGPASSWORD") @Matches("\\w+") Optional<Sensitive<String>> password,
      @ConflictsWith("password") Optional<String> token) {}

  record Settings(
      @Env({"PGHOST", "PG_HOST"}) String host,
      @Env("PGPORT") @Default("5432") @Range(min = 1) int port,
      @Env("PGDEBUG") Optional<Boolean> debug,
      @Env("PGTIMEOUT") Optional<Duration> timeout,
      @Inline Login login,
      @Block Tls tls) {}

  record Nothing() {}

  private volatile Settings seen;

  private Provider provider() {
    return Provider.named("acme", Settings.class, settings -> seen = settings)
        .resource("thing", Nothing.class, shared -> new Changeable<>())
        .build();
  }

  private Cli.Result plan(String configuration, Map<String, String> environment) {
    return run(configuration, environment, "plan", "-no-color", "-input=false");
  }

  private Cli.Result run(String configuration, Map<String, String> environment, String... command) {
    try (PluginServer server =
        PluginServer.start(BuiltProvider.serviceOf(provider(), environment))) {
      return new Cli(Peers.tofu(), folder)
          .with("TF_REATTACH_PROVIDERS", server.reattachJson(Host.SOURCE))
          .write(
              "main.tf", Host.REQUIREMENTS + "resource \"acme_thing\" \"t\" {}\n" + configuration)
          .run(command);
    }
  }

  @Test
  void withNoProviderBlockEverySettingComesFromItsFirstVariableThatIsNotEmpty() {
    Map<String, String> environment =
        Map.of(
            "PGHOST",
            "",
            "PG_HOST",
            "db",
            "PGPORT",
            "6543\r\n",
            "PGDEBUG",
            "1",
            "PGTIMEOUT",
            "90s",
            "PGPASSWORD",
            "hunter22",
            "PGSSLMODE",
            "require");

    assertThat(plan("", environment).text()).contains("1 to add");
    assertThat(seen)
        .isEqualTo(
            new Settings(
                "db",
                6543,
                Optional.of(true),
                Optional.of(Duration.ofSeconds(90)),
                new Login(Optional.of(Sensitive.of("hunter22")), Optional.empty()),
                new Tls(Mode.REQUIRE)));
  }

  @Test
  void whatIsWrittenWinsAndTheDefaultComesLast() {
    plan(
        "provider \"acme\" {\nhost = \"\"\ndebug = false\n}",
        Map.of("PGHOST", "db", "PGDEBUG", "nonsense"));

    assertThat(seen)
        .isEqualTo(
            new Settings(
                "",
                5432,
                Optional.of(false),
                Optional.empty(),
                new Login(Optional.empty(), Optional.empty()),
                new Tls(Mode.PREFER)));
  }

  @Test
  void errorsNameTheVariableAndHideASecret() {
    Map<String, String> environment = Map.of("PGPORT", "0", "PGPASSWORD", "hunter 22");

    assertThat(plan("provider \"acme\" {\ntoken = \"t\"\n}", environment).text())
        .contains(
            "host is required, so set it or the environment variable PGHOST or PG_HOST.",
            "port must be a number of at least 1 (found 0). If port is left out, it comes from the environment variable PGPORT.",
            "password must match \\w+. If password is left out",
            "conflicts with \"token\". If password is left out, it comes from the environment variable PGPASSWORD.")
        .doesNotContain("hunter");
    assertThat(plan("", Map.of("PGHOST", "db", "PGPORT", "hunter22")).text())
        .contains("port comes from the environment variable PGPORT, which must be a number.")
        .doesNotContain("hunter");
    assertThat(seen).isNull();
  }

  @Test
  void theReferencePageNamesTheVariables() throws Exception {
    provider().serve("--docs", folder.toString());

    assertThat(folder.resolve("index.md"))
        .content()
        .contains(
            "`host` (string) If it is left out, it must come from the environment variable `PGHOST` or `PG_HOST`.",
            "it comes from the environment variable `PGPORT`. The default is `5432`.")
        .doesNotContain("Required");
  }

  @Test
  void validateNeedsNoVariables() {
    assertThat(run("provider \"acme\" { port = 1 }", Map.of(), "validate").status()).isZero();
  }

  record Misplaced(@Env("A") List<String> many, List<Tls> inside, @Env("$B") String odd) {}

  @Test
  void aVariableIsRefusedWhereItCannotWork() {
    assertThatThrownBy(
            Provider.named("acme", Misplaced.class, settings -> settings)
                    .meta(Tls.class)
                    .resource("thing", Tls.class, shared -> new Changeable<>())
                ::build)
        .hasMessageContainingAll(
            "Misplaced.many: @Env is for a setting that is written as a string",
            "Tls.mode: @Env is for a setting",
            "Misplaced.odd: @Env needs the names of variables",
            "Tls.mode: @Env has no meaning in a provider_meta block.",
            "Tls.mode: @Env has no meaning in a resource.");
  }
}
