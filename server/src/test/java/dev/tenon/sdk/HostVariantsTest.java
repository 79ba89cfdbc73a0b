package dev.tenon.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.Expansion;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.RawState;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.sdk.internal.BuiltProvider;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Plays hosts that stock cores cannot stand for: one with Tenon's extensions, and old ones. */
class HostVariantsTest {
  private static final String TYPE = "acme_thing";
  private static final Value NO_TEXT = Value.nullOf(Type.STRING);

  record Account(
      @Size(min = 2) @RequiresReplace @AllowNoStore Sensitive<String> password,
      @WriteOnly Optional<String> code,
      @AllowNoStore Computed<String> token) {}

  private final Changeable<Account> accounts = new Changeable<>();
  private final ProviderService service =
      BuiltProvider.serviceOf(Host.thing(Account.class, accounts).build());

  private static Value account(Value password, Value code) {
    return Value.object(Map.of("password", password, "code", code, "token", NO_TEXT));
  }

  private List<Diagnostic.Severity> severities(Expansion expansion) {
    Value tooShort = account(Value.of("x"), NO_TEXT);
    return service
        .validate(new Requests.Validate(Kind.RESOURCE, TYPE, tooShort, expansion, Context.TENON))
        .join()
        .stream()
        .map(Diagnostic::severity)
        .toList();
  }

  @Test
  void theNumberOfInstancesDecidesWhatABrokenRuleIsAtValidate() {
    assertThat(severities(Expansion.known(2))).containsExactly(Diagnostic.Severity.ERROR);
    assertThat(severities(Expansion.UNKNOWN)).containsExactly(Diagnostic.Severity.WARNING);
    assertThat(severities(Expansion.known(0))).isEmpty();
    assertThat(severities(Expansion.ABSENT)).isEmpty();
  }

  @Test
  void anUnstoredArgumentReplacesNothingAndReachesOnlyThePlannedRecord() {
    Context context = Context.TENON.withUnstored(List.of(Path.of("password"), Path.of("token")));
    service.configure(new Requests.Configure(Value.object(Map.of()), "1.11.0", context)).join();
    Value prior = account(NO_TEXT, NO_TEXT);
    Value config = account(Value.of("resent"), NO_TEXT);

    Results.Planned plan =
        service
            .plan(new Requests.Plan(TYPE, RemoteObject.of(prior), config, config, context))
            .join()
            .orThrow();
    Results.Applied applied =
        service
            .apply(new Requests.Apply(TYPE, prior, plan.object(), config, context))
            .join()
            .orThrow();

    assertThat(plan.requiresReplace()).isEmpty();
    assertThat(applied.object().value()).isEqualTo(config);
    assertThat(accounts.lastPlanned.password().reveal()).isEqualTo("resent");
    assertThatThrownBy(accounts.lastPrior.password()::reveal)
        .hasMessageStartingWith("password is withheld");
    assertThatThrownBy(accounts.lastPrior.token()::get)
        .hasMessageStartingWith("token is not known");
  }

  @Test
  void aHostThatWouldStoreAWriteOnlyArgumentIsRefused() {
    Value config = account(Value.of("long"), Value.of("1234"));

    assertThat(
            service
                .validate(
                    new Requests.Validate(
                        Kind.RESOURCE, TYPE, config, Expansion.ABSENT, Context.of(Set.of())))
                .join())
        .extracting(Diagnostic::summary)
        .containsExactly("Write-only argument not supported");
  }

  @Test
  void stateThatIsFlatOrFromANewerProviderIsRefused() {
    RawState flat = new RawState(0, Bytes.EMPTY, Map.of("token", "t"));
    RawState newer = RawState.ofJson(1, "{}".getBytes(UTF_8));

    assertThatThrownBy(service.upgradeState(new Requests.Upgrade(TYPE, flat)).join()::orThrow)
        .hasMessageContaining("flat form");
    assertThatThrownBy(service.upgradeState(new Requests.Upgrade(TYPE, newer)).join()::orThrow)
        .hasMessageContaining("Use the newer provider");
  }
}
