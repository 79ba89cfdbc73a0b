package dev.tenon.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.tenon.proto.internal.diagnostic.Crashes;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.RawState;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.slf4j.LoggerFactory;

class FailuresTest {
  @RegisterExtension final Host host = new Host();

  record Region(@Key String name, int nodes) {}

  record Rule(int port) {}

  @Timeouts(create = "1m")
  record Cluster(
      Optional<Integer> diskGb,
      Optional<Sensitive<String>> key,
      Optional<Map<String, String>> tags,
      Optional<Set<Region>> region,
      @Block List<Rule> rule) {}

  private final ProviderException small = new ProviderException("Too small", "Ask for more.");

  private static Provider.Builder<?> throwing(Exception failure) {
    return Host.thing(
        Cluster.class,
        new Changeable<>() {
          @Override
          public Cluster create(Cluster planned, Call call) throws Exception {
            throw failure;
          }
        });
  }

  private static List<Diagnostic> errors(Exception failure) {
    try (Direct direct = Direct.configured(throwing(failure))) {
      return direct.create("{\"key\": \"hunter22\", \"rule\": []}").join().diagnostics();
    }
  }

  @Test
  void aWrappedProviderExceptionKeepsItsWordsAndItsAttribute() {
    ProviderException own = small.at("disk_gb");
    for (Exception wrapper :
        List.of(
            new CompletionException(own),
            new ExecutionException(own),
            new UncheckedIOException(new IOException(own)))) {
      assertThat(errors(wrapper))
          .containsExactly(
              Diagnostic.error("Too small", "Ask for more.").atPath(Path.of("disk_gb")));
    }
  }

  @Test
  void causesThatFormACircleEnd() {
    IOException first = new IOException("first");
    first.initCause(new IOException("second", first));

    assertThat(errors(first)).singleElement().matches(Crashes::isReportedBy);
  }

  @Test
  void aCauseIsKeptAndNotShown() {
    IOException cause = new IOException("503");
    ProviderException own = new ProviderException("Down", "hunter22 must wait.", cause).at("key");

    assertThat(own).hasCause(cause);
    assertThat(errors(own))
        .extracting(Diagnostic::detail)
        .containsExactly("(sensitive) must wait.");
  }

  @Test
  void aPathLeadsIntoListsMapsAndKeyedSets() {
    Map<String, Path> paths =
        Map.of(
            "rule[1].port", Path.of("rule").index(1).attribute("port"),
            "tags[\"a.\\\"b\"]", Path.of("tags").key("a.\"b"),
            "tags.env", Path.of("tags").key("env"),
            "region[\"eu\"].nodes", Path.of("region").key("eu").attribute("nodes"),
            "timeouts.create", Path.of("timeouts").attribute("create"));

    paths.forEach(
        (text, path) ->
            assertThat(errors(small.at(text))).extracting(Diagnostic::path).containsExactly(path));
  }

  @Test
  void aPathThatTheSchemaLacksIsAFurtherError() {
    Map<String, String> mistakes =
        Map.of(
            "noSuchAttr", "The schema has no noSuchAttr.",
            "diskGb", "Did you mean \"disk_gb\"?",
            "rule[0].prot", "Did you mean \"port\"?",
            "rule.port", "The schema has no rule.port.",
            "disk_gb[0]", "The schema has no disk_gb[0].",
            "rule[", "A path is written like",
            ".rule", "A path is written like");

    mistakes.forEach(
        (text, words) -> {
          List<Diagnostic> errors = errors(small.at(text));
          assertThat(errors)
              .extracting(Diagnostic::summary)
              .containsExactly("Too small", "Provider named an unknown attribute");
          assertThat(errors.get(1).detail()).contains(words);
        });
  }

  @Test
  void severalErrorsAreEachShownAtTheirLine() {
    ProviderException both =
        ProviderException.allOf(
            List.of(
                small.at("disk_gb"),
                new ProviderException("Closed", "Take another.").at("rule[1].port")));
    host.tofu(throwing(both)).useThing("disk_gb = 1\nrule { port = 1 }\nrule { port = 2 }");

    assertThat(host.failedApply())
        .contains("2: disk_gb = 1 Ask for more.", "4: rule { port = 2 } Take another.");
  }

  static final class FirstLetter implements Validator<String> {
    @Override
    public void validate(String value, Findings findings) {
      if (value.charAt(0) == '-') {
        findings.error("must not start with a dash");
      }
    }
  }

  @Version(1)
  record Fragile(
      @Check(FirstLetter.class) Optional<String> name,
      Optional<URI> link,
      Optional<Locale> locale,
      Optional<Integer> share) {
    Fragile {
      share.ifPresent(it -> assertThat(100 / it).isPositive());
    }
  }

  record Old(Optional<String> name) {}

  record Pick(Value from) implements ProviderFunction<String> {
    @Override
    public String call() {
      return from.get("missing").asString();
    }
  }

  private static Direct fragile() {
    return Direct.configured(
        Host.thing(Fragile.class, new Changeable<>())
            .type(
                URI.class,
                String.class,
                text -> URI.create(URI.create(text).getHost().trim()),
                URI::toString)
            .type(Locale.class, String.class, Map.<String, Locale>of()::get, Locale::toString)
            .upgrade(Old.class, Fragile.class, old -> null)
            .function("pick", Pick.class));
  }

  @Test
  void whatValidatorsParsersAndConstructorsThrowIsMarkedAsACrash() {
    try (Direct direct = fragile()) {
      RemoteObject none = RemoteObject.of(direct.thing("null"));
      for (String config :
          List.of(
              "{\"name\": \"\"}", "{\"link\": \"x\"}", "{\"locale\": \"x\"}", "{\"share\": 0}")) {
        assertThat(direct.plan(none, config).diagnostics())
            .as(config)
            .singleElement()
            .matches(Crashes::isReportedBy);
      }
      assertThat(direct.plan(none, "{\"name\": \"\"}").diagnostics().get(0).detail())
          .containsPattern("Thrown at FailuresTest.java:\\d+");
    }
  }

  @Test
  void whatFunctionsAndUpgradeStepsThrowIsMarkedAsACrash() {
    try (Direct direct = fragile()) {
      Requests.Call call = new Requests.Call("pick", List.of(Value.object(Map.of())));

      assertThat(direct.service.call(call).join().diagnostics())
          .singleElement()
          .matches(Crashes::isReportedBy);
      assertThat(upgrade(direct, 0, "{}")).singleElement().matches(Crashes::isReportedBy);
    }
  }

  record Page(Computed<URI> link, Computed<String> id) {}

  @Test
  void whatAFormatterThrowsIsMarkedAsACrashAndTheRestIsSaved() {
    Page made = new Page(Computed.of(URI.create("x")), Computed.of("p"));
    try (Direct direct =
        Direct.configured(
            Host.thing(Page.class, new Changeable<>(it -> made))
                .type(URI.class, String.class, URI::create, link -> link.getHost().trim()))) {
      Reply<Results.Applied> reply = direct.create("{}").join();

      assertThat(reply.diagnostics()).singleElement().matches(Crashes::isReportedBy);
      assertThat(reply.result().object().value().get("id")).isEqualTo(Value.of("p"));
    }
  }

  private static List<Diagnostic> upgrade(Direct direct, int version, String json) {
    RawState stored = RawState.ofJson(version, json.getBytes(UTF_8));
    return direct
        .service
        .upgradeState(new Requests.Upgrade(Direct.TYPE, stored))
        .join()
        .diagnostics();
  }

  @Test
  void aFailureWithoutTheAuthorsCodeIsNotBlamedOnTheAuthor() {
    try (Direct direct = fragile()) {
      Reply<RemoteObject> broken =
          direct.service.read(new Requests.Read(Direct.TYPE, null, Context.STOCK)).join();

      assertThat(broken.diagnostics()).noneMatch(Crashes::isReportedBy);
      assertThatThrownBy(broken::orThrow).hasMessageContaining("This failed in Tenon's SDK");
      assertThat(upgrade(direct, 1, "[")).hasSize(1).noneMatch(Crashes::isReportedBy);
    }
  }

  @Test
  void aStackTraceIsLoggedOnlyAtTheDebugLevelAndWithoutSecrets() {
    ch.qos.logback.classic.Logger log =
        (ch.qos.logback.classic.Logger) LoggerFactory.getLogger(Provider.class);
    ListAppender<ILoggingEvent> lines = new ListAppender<>();
    lines.start();
    log.addAppender(lines);
    try {
      log.setLevel(Level.INFO);
      assertThat(errors(new IOException("hunter22"))).hasSize(1);
      assertThat(lines.list).isEmpty();

      log.setLevel(Level.DEBUG);
      assertThat(errors(new IOException("hunter22"))).hasSize(1);
      assertThat(lines.list.get(0).getFormattedMessage())
          .contains("IOException: (sensitive)", "\tat ");
    } finally {
      log.setLevel(null);
      log.detachAppender(lines);
    }
  }

  record Omitted(
      Optional<List<String>> roles,
      Optional<String> comment,
      Optional<Integer> limit,
      Optional<Sensitive<String>> key) {}

  record Cured(@Default("[]") List<String> roles, @Default("") String comment) {}

  @Test
  void aValueForAnOmittedOptionalNamesTheCure() {
    Omitted answer =
        new Omitted(
            Optional.of(List.of()),
            Optional.of(""),
            Optional.of(-1),
            Optional.of(Sensitive.of("")));
    try (Direct omitted =
            Direct.configured(Host.thing(Omitted.class, new Changeable<>(it -> answer)));
        Direct cured =
            Direct.configured(
                Host.thing(Cured.class, new Changeable<>(it -> new Cured(List.of(), ""))))) {
      assertThatThrownBy(omitted.create("{}").join()::orThrow)
          .hasMessageContainingAll(
              "declare Omitted.roles with @Default(\"[]\") and without Optional",
              "declare Omitted.comment with @Default(\"\")",
              "declare Omitted.limit as an OptionalComputed",
              "declare Omitted.key as an OptionalComputed");
      assertThat(cured.create("{}").join().diagnostics()).isEmpty();
    }
  }
}
