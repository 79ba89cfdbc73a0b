package dev.tenon.testkit.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.sdk.Provider;
import dev.tenon.testing.Checkout;
import dev.tenon.testing.Peers;
import dev.tenon.testkit.providers.lab.LabProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

class ConformanceTest {
  private static final Conformance LAB = Conformance.of(LabProvider.PROVIDER);

  @TempDir Path folder;

  record Settings() {}

  record Lookup(String name) {}

  @Test
  void withoutSamplesTheProviderIsNeverConfiguredOrRead() {
    List<String> contacts = new CopyOnWriteArrayList<>();
    Provider provider =
        Provider.named("spy", Settings.class, settings -> contacts.add("configure"))
            .dataSource(
                "lookup",
                Lookup.class,
                shared ->
                    (config, call) -> {
                      contacts.add("read");
                      return config;
                    })
            .build();

    assertThat(Conformance.of(provider).run().text()).containsPattern("passed +validate-answers");
    assertThat(contacts).isEmpty();
  }

  @Test
  void aSeedGivesTheSameRunAgainAndAnotherSeedAnother() {
    Conformance plans =
        LAB.onlyRules("plan-answers", "validate-answers", "diagnostics-well-formed");

    assertThat(plans.withSeed(1).run().results())
        .isEqualTo(plans.withSeed(1).run().results())
        .isNotEqualTo(plans.withSeed(2).run().results());
  }

  @Test
  void aDynamicTestPassesFailsOrIsAbortedAsItsRuleWas() throws Throwable {
    Path samples =
        Files.writeString(folder.resolve("samples.hcl"), "resource \"lab_noop\" \"n\" {}");

    List<DynamicTest> tests =
        LAB.live(samples)
            .onlyRules("function-pure", "create-succeeds", "read-after-delete")
            .tests()
            .toList();

    assertThatThrownBy(tests.get(0).getExecutable()::execute)
        .isInstanceOf(TestAbortedException.class)
        .hasMessageContaining("it has no functions");
    tests.get(1).getExecutable().execute();
    assertThatThrownBy(tests.get(2).getExecutable()::execute)
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("lab_noop", "logical = true");
  }

  @Test
  void aMistakeInTheSamplesIsRefusedBeforeAnythingIsCreated() throws IOException {
    Path samples =
        Files.writeString(
            folder.resolve("my samples.hcl"),
            """
            \uFEFFprovider "lab" { dir = "${path.module}/service" }
            resource "lab_server" "a" {}
            resource "lab_server" "b" { nmae = 1 }
            """
                .replace("\n", "\r\n"));

    assertThatThrownBy(LAB.live(samples)::run)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("my samples.hcl line 3", "Did you mean \"name\"?");
    assertThat(folder.resolve("service")).doesNotExist();
    assertThatThrownBy(LAB.onlyTypes("lab_sever")::run).hasMessageContaining("\"lab_server\"");
  }

  @Test
  void aGoProviderPassesLiveAndTenonsCapabilitiesAreAbsent() {
    Report report =
        Conformance.of(Peers.provider("null"))
            .live(Checkout.root().resolve("examples/conformance/null.hcl"))
            .run();

    assertThat(report.failedRules()).as(report.text()).isEmpty();
    assertThat(report.text())
        .containsPattern("passed +replace-succeeds")
        .containsPattern("absent +constraints-zero-instances +it does not announce expansion");
  }

  @Test
  void theTlsProvidersPlanThatChangesOnceAValueIsKnownIsFound() {
    Report report =
        Conformance.of(Peers.provider("tls"))
            .onlyTypes("tls_self_signed_cert")
            .onlyRules("unknown-plan-holds")
            .run();

    assertThat(report.results().get(0).counterexamples())
        .singleElement()
        .asString()
        .contains("early_renewal_hours = (unknown)", "ready_for_renewal: the value is true");
  }
}
