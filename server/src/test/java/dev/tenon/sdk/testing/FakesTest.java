package dev.tenon.sdk.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.sdk.Block;
import dev.tenon.sdk.Call;
import dev.tenon.sdk.Changes;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Inline;
import dev.tenon.sdk.OptionalComputed;
import dev.tenon.sdk.Proposal;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.RequiresReplace;
import dev.tenon.sdk.Setting;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class FakesTest {
  record Mount(OptionalComputed<String> mode) {}

  record Disk(
      @RequiresReplace String zone,
      int size,
      OptionalComputed<String> hostname,
      @Block List<Mount> mount,
      Computed<String> url) {}

  private final FakeCall call = new FakeCall();

  private static Disk disk(String zone, int size, OptionalComputed<String> hostname) {
    return new Disk(zone, size, hostname, List.of(new Mount(hostname)), Computed.of("old"));
  }

  private static FakeProposal<Disk> planned(FakeProposal<Disk> proposal) {
    Proposal<Disk> seen = proposal;
    if (seen.config(Disk::zone) instanceof Setting.Known<String> zone) {
      seen.set(Disk::hostname, OptionalComputed.of(zone.value() + ".local"));
    } else {
      seen.set(Disk::url, Computed.unknown());
    }
    if (seen.planned().map(Disk::size).orElse(0) < seen.prior().map(Disk::size).orElse(0)) {
      seen.requireReplace(Disk::size);
    }
    return proposal;
  }

  @Test
  void theFactoriesMakeWhatAPlannedRecordHolds() {
    assertThat(OptionalComputed.ofConfigured(5).configured()).contains(5);
    assertThat(Computed.unknown().isKnown()).isFalse();
  }

  @Test
  void aHookSetsADefaultAndWhatTheUserWroteWins() {
    FakeProposal<Disk> omitted =
        planned(call.proposeCreate(disk("a", 1, OptionalComputed.of("x"))));
    FakeProposal<Disk> written =
        planned(call.proposeCreate(disk("a", 1, OptionalComputed.ofConfigured("x"))));

    assertThat(omitted.outcome(Disk::hostname))
        .isEqualTo(new Setting.Known<>(OptionalComputed.of("a.local")));
    assertThat(omitted.outcome(Disk::url)).isEqualTo(new Setting.Unknown<>());
    assertThat(omitted.planned().orElseThrow().mount().get(0).mode().value()).isEmpty();
    assertThat(written.outcome(Disk::hostname))
        .isEqualTo(new Setting.Known<>(OptionalComputed.of("x")));
    assertThat(written.planned().orElseThrow().mount().get(0).mode().configured()).contains("x");
  }

  @Test
  void aProposalSaysWhetherItReplacesAndTakesUnknownArguments() {
    Disk prior = disk("a", 5, OptionalComputed.of("a.local"));
    FakeProposal<Disk> unknown = planned(call.proposeUpdate(prior, prior).withUnknown(Disk::zone));

    assertThat(planned(call.proposeUpdate(prior, disk("a", 6, prior.hostname()))).replaces())
        .isFalse();
    assertThat(planned(call.proposeUpdate(prior, disk("a", 4, prior.hostname()))).replaces())
        .isTrue();
    assertThat(unknown.planned()).isEmpty();
    assertThat(unknown.outcome(Disk::url)).isEqualTo(new Setting.Unknown<>());
    assertThat(unknown.replaces()).isTrue();
  }

  @Test
  void aProposalRefusesWhatTheSdkWould() {
    FakeProposal<Disk> proposal = call.proposeCreate(disk("a", 1, OptionalComputed.unchanged()));

    assertThatThrownBy(() -> proposal.set(Disk::size, 2))
        .hasMessageContaining("a plan cannot set it");
    proposal.set(Disk::mount, List.of());
    assertThatThrownBy(proposal::replaces).hasMessageContaining("The plan cannot stand");
  }

  sealed interface Source {}

  record Git(String url, String branch) implements Source {}

  record Zip(String path) implements Source {}

  record Placed(String region, OptionalComputed<String> zone) {}

  record Site(@Inline Placed placed, @Inline @Block Source source, @Block Set<Source> mirror) {}

  @Test
  void anInlinedRecordOrChoiceStandsForItsParts() {
    Placed placed = new Placed("eu", OptionalComputed.of("a"));
    Site prior = new Site(placed, new Zip("a"), Set.of(new Git("u", "main"), new Zip("b")));
    Site next =
        new Site(placed, new Git("u", "main"), Set.of(new Git("u", "main"), new Git("v", "next")));
    Changes<Site> changes = call.changes(prior, next);
    FakeProposal<Site> proposal = call.proposeUpdate(prior, next);

    assertThat(changes.has(Site::source)).isTrue();
    assertThat(changes.has(Site::placed)).isFalse();
    assertThat(changes.members(Site::mirror).kept())
        .contains(new Changes.Pair<>(next.source(), next.source()));
    assertThat(changes.members(Site::mirror).added()).containsExactly(new Git("v", "next"));
    assertThatThrownBy(() -> changes.has(site -> site.source()))
        .hasMessageContaining("not by a lambda");
    proposal.requireReplace(Site::placed);
    assertThat(proposal.replaces()).isFalse();
    proposal.requireReplace(Site::source);
    assertThat(proposal.replaces()).isTrue();
    assertThatThrownBy(() -> proposal.config(Site::placed)).hasMessageContaining("is inlined");
  }

  record Module(String name) {}

  @Test
  void aCallKeepsWhatItIsTold() {
    Module module = new Module("network");
    Call seen = call.withMeta(module).withVersions("1.11.5", "2.0.0");
    seen.warn("Slow", "It takes an hour.");
    seen.progress("half");
    seen.checkpoint(seen.meta(Module.class).orElseThrow());
    seen.renewAt(Instant.EPOCH);

    assertThat(seen.defer("no cluster")).hasMessageContaining("no cluster");
    assertThat(call.deferral()).contains("no cluster");
    assertThat(call.warnings()).containsExactly("Slow: It takes an hour.");
    assertThat(call.progressMessages()).containsExactly("half");
    assertThat(call.checkpoints()).containsExactly(module);
    assertThat(call.renewal()).contains(Instant.EPOCH);
    assertThat(List.of(seen.coreVersion().get(), seen.providerVersion().get()))
        .containsExactly("1.11.5", "2.0.0");
  }

  @Test
  void aCancelRunsTheActionsThatAreLeft() {
    List<String> ran = new ArrayList<>();
    call.onCancel(() -> ran.add("withdrawn")).close();
    call.onCancel(() -> ran.add("held"));
    call.cancel();

    assertThatThrownBy(() -> call.onCancel(() -> ran.add("late")))
        .isInstanceOf(CancellationException.class);
    assertThat(ran).containsExactly("held", "late");
  }

  record NoSettings() {}

  record Page(Locale locale) {}

  @Test
  void aTypeOfTheAuthorsNeedsTheProvider() {
    Provider provider =
        Provider.named("acme", NoSettings.class, settings -> settings)
            .type(Locale.class, String.class, Locale::forLanguageTag, Locale::toLanguageTag)
            .resource("page", Page.class, settings -> null)
            .build();
    Page english = new Page(Locale.ENGLISH);

    assertThat(new FakeCall(provider).changes(english, new Page(Locale.FRENCH)).names())
        .containsExactly("locale");
    assertThatThrownBy(() -> call.proposeCreate(english))
        .hasMessageContaining("only if it is given the provider");
  }
}
