package dev.tenon.testkit.junit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.sdk.Block;
import dev.tenon.sdk.Call;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Json;
import dev.tenon.sdk.Key;
import dev.tenon.sdk.OptionalComputed;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.Resource;
import dev.tenon.sdk.Sensitive;
import dev.tenon.sdk.WriteOnly;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Semantic equality excuses a spelling wherever it is, and nothing else. */
class ImportCheckTest {
  record Settings() {}

  record Policy(
      @WriteOnly Sensitive<String> token,
      @Block Set<Clause> clause,
      Computed<Json> effective,
      OptionalComputed<String> tier) {}

  record Clause(@Key String name, Json body) {}

  /** An import's id is the JSON that it finds. It never finds the tier. */
  record Policies() implements Resource<Policy> {
    @Override
    public Policy create(Policy planned, Call call) {
      return policy("{\"a\":1}", Optional.of("basic"));
    }

    @Override
    public Optional<Policy> read(Policy prior, Call call) {
      return Optional.of(prior);
    }

    @Override
    public void delete(Policy prior, Call call) {}

    @Override
    public Optional<Policy> importById(String id, Call call) {
      return Optional.of(policy(id, Optional.empty()));
    }

    private static Policy policy(String json, Optional<String> tier) {
      return new Policy(
          Sensitive.withheld(),
          Set.of(new Clause("x", Json.parse(json))),
          Computed.of(Json.parse(json)),
          OptionalComputed.from(tier));
    }
  }

  @RegisterExtension
  static final Acceptance IAM =
      Acceptance.of(
          Provider.named("iam", Settings.class, settings -> "")
              .resource("policy", Policy.class, unused -> new Policies())
              .build());

  @TestTemplate
  void nestedAndComputedValuesMayBeRespelled(Workspace work) {
    work.configure(
            """
            resource "iam_policy" "p" {
              token = "hunter2"
              clause {
                name = "x"
                body = jsonencode({ a = 1 })
              }
            }
            """)
        .apply();

    work.verifyImportById("iam_policy.p", "{ \"a\": 1 }", "tier");

    assertThatThrownBy(() -> work.verifyImportById("iam_policy.p", "{ \"a\": 1 }"))
        .hasMessageEndingWith("(applied -> imported):\n  tier: \"basic\" -> null");
    assertThatThrownBy(() -> work.verifyImportById("iam_policy.p", "{\"a\":2}", "tier"))
        .hasMessageContainingAll("clause[\"x\"].body: ", "effective: ");
  }
}
