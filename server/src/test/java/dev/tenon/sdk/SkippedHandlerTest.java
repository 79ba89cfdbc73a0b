package dev.tenon.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What is planned while the settings are unknown. {@code UnknownSettingsTest} applies it under each
 * core.
 */
class SkippedHandlerTest {
  record Settings(Optional<String> host) {}

  record Port(@Key int number, Computed<String> label, Computed<String> handle) {}

  record Server(
      String name,
      OptionalComputed<String> alias,
      @Block Set<Port> port,
      Computed<String> url,
      @ChangesOnUpdate("url") Computed<String> digest,
      @Identity Computed<String> arn,
      Computed<String> id) {}

  private static final String CONFIG = "{\"name\": \"%s\", \"port\": [{\"number\": 1}]%s}";

  private static final class Servers extends Changeable<Server> {
    Servers() {
      super(
          it ->
              new Server(
                  it.name(),
                  it.alias(),
                  Set.of(new Port(1, Computed.unchanged(), Computed.of("h"))),
                  it.url(),
                  Computed.of("d"),
                  it.arn(),
                  it.id()));
    }

    @Override
    public void plan(Proposal<Server> proposal, Call call) {
      Server planned = proposal.planned().orElseThrow();
      assertThat(call.privateState()).isEmpty();
      call.warn("Planned", planned.name());
      proposal.set(Server::alias, OptionalComputed.of(planned.name()));
      proposal.set(Server::url, Computed.of(planned.name()));
      proposal.set(Server::arn, Computed.of("arn"));
      proposal.set(Server::id, Computed.of("id"));
      proposal.set(
          Server::port, Set.of(new Port(1, Computed.of(planned.name()), Computed.unchanged())));
    }
  }

  private final Direct direct =
      Direct.configured(
          Provider.named("acme", Settings.class, settings -> settings)
              .resource("thing", Server.class, settings -> new Servers()));
  private final RemoteObject made =
      direct.create(CONFIG.formatted("a", "")).join().orThrow().object();

  private List<String> unknownsOfPlan(RemoteObject prior, String config) {
    Value unknown = Value.object(Map.of("host", Value.unknown(Type.STRING)));
    direct.service.configure(new Requests.Configure(unknown, "", Context.STOCK)).join();
    Results.Planned plan = direct.plan(prior, config).orThrow();
    assertThat(plan.requiresReplace()).isEmpty();
    Value planned = plan.object().value();
    return Stream.concat(
            planned.entries().entrySet().stream(),
            planned.get("port").elements().get(0).entries().entrySet().stream())
        .filter(entry -> !entry.getValue().isKnown())
        .map(Map.Entry::getKey)
        .toList();
  }

  @Test
  void whatTheHookSetsAndWhatFollowsFromItIsUnknownButNoIdentifier() {
    assertThat(unknownsOfPlan(made, CONFIG.formatted("b", "")))
        .containsExactly("alias", "digest", "url", "label");
  }

  @Test
  void whatTheUserWroteStaysKnown() {
    assertThat(unknownsOfPlan(made, CONFIG.formatted("b", ", \"alias\": \"mine\"")))
        .containsExactly("digest", "url", "label");
  }

  @Test
  void anObjectThatDoesNotChangeHasNoUnknowns() {
    assertThat(unknownsOfPlan(made, CONFIG.formatted("a", ""))).isEmpty();
  }

  @Test
  void aRefreshLearnsQuietlyWhatTheHookSetsOnAnObjectThatWasNeverPlanned() {
    Reply<RemoteObject> refreshed = direct.read(RemoteObject.of(made.value()));

    assertThat(refreshed.diagnostics()).isEmpty();
    assertThat(unknownsOfPlan(refreshed.orThrow(), CONFIG.formatted("b", "")))
        .contains("alias", "url");
  }
}
