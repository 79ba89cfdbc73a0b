package dev.tenon.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ConstraintsTest {
  @RegisterExtension final Host host = new Host();

  static final class Even implements Validator<Integer> {
    @Override
    public void validate(Integer value, Findings findings) {
      if (value % 2 != 0) {
        findings.error("must be even");
      } else if (value == 0) {
        findings.warn("is of little use");
      }
    }
  }

  record Span(int from, int to) {
    Span {
      if (from > to) {
        throw new IllegalArgumentException("from is after to");
      }
    }
  }

  record Judged(
      @Size(min = 2, max = 3) String code,
      @Range(min = 1, max = 9) List<Integer> digits,
      @Matches("[a-z]+") Map<String, String> words,
      @OneOf({"a", "b"}) String letter,
      @Check(Even.class) List<Integer> pairs,
      @Size(max = 1) @Block List<Span> span,
      @Matches("\\d+") Sensitive<String> pin) {}

  @Test
  void everyBrokenRuleIsReportedInOneRunWithItsPath() {
    host.tofu(Host.thing(Judged.class, new Changeable<>()))
        .useThing(
            """
            code = "abcd"
            digits = [1, 10]
            words = { k = "A" }
            letter = "c"
            pairs = [0, 3]
            pin = join("", ["not", "digits"])
            span {
              from = 2
              to = 1
            }
            span {
              from = 1
              to = 1
            }
            """);

    assertThat(host.failedPlan())
        .contains(
            "code must have a length from 2 to 3, not 4",
            "digits[1] must be a number from 1 to 9 (found 10)",
            "words[\"k\"] must match [a-z]+",
            "letter must be one of \"a\", \"b\"",
            "pairs[0] is of little use",
            "pairs[1] must be even",
            "span must have a length of at most 1, not 2",
            "span[0] is not valid: from is after to",
            "pin must match",
            "on main.tf line 5")
        .doesNotContain("notdigits");
  }

  record Network(Optional<String> cidr) {}

  @ExactlyOneOf({"tier", "diskGb"})
  @AtLeastOneOf({"host", "network.cidr"})
  record Combined(
      OptionalComputed<String> tier,
      OptionalComputed<Integer> diskGb,
      @ConflictsWith("network.cidr") Optional<String> host,
      @RequiredWith("password") Optional<String> user,
      Optional<String> password,
      @Block Optional<Network> network) {}

  private final Changeable<Combined> combined =
      new Changeable<>(
          it ->
              new Combined(
                  it.tier(),
                  OptionalComputed.of(10),
                  it.host(),
                  it.user(),
                  it.password(),
                  it.network()));

  @Test
  void rulesAcrossAttributesNameEachOfThem() {
    host.tofu(Host.thing(Combined.class, combined))
        .use(
            """
            resource "acme_thing" "none" {
              user = ""
            }
            resource "acme_thing" "both" {
              tier = ""
              disk_gb = 0
              host = "h"
              network { cidr = "c" }
            }
            """);

    assertThat(host.failedPlan())
        .contains(
            "exactly one of \"tier\", \"disk_gb\", but sets none",
            "exactly one of \"tier\", \"disk_gb\", but sets 2",
            "at least one of \"host\", \"network.cidr\"",
            "sets \"host\", which conflicts with \"network.cidr\"",
            "sets \"user\", so it must also set \"password\"");
  }

  @Test
  void noRuleRunsForABlockWithoutInstances() {
    host.terraform(Host.thing(Combined.class, combined)).useThing("count = 0").assertSettled();
  }

  @Test
  void aRuleOverAnUnknownValueWaitsForTheApply() {
    host.tofu(Host.thing(Combined.class, combined))
        .useThing("host = \"h\"\ntier = \"a\"\ndisk_gb = timestamp() == \"\" ? null : 1");

    assertThat(host.failedApply()).contains("1 to add", "but sets 2");
    assertThat(combined.calls).isEmpty();
  }

  @Test
  void whatIgnoreChangesCopiesFromStateBreaksNoRule() {
    host.tofu(Host.thing(Combined.class, combined))
        .useThing("host = \"h\"\ntier = \"a\"\nlifecycle { ignore_changes = [tier, disk_gb] }")
        .apply();

    host.assertSettled();
  }

  @ExactlyOneOf({"password", "passwordWo"})
  record Login(Optional<String> password, @WriteOnly Optional<String> passwordWo) {}

  @Test
  void anArgumentThatStateNeverHeldIsStillMissed() {
    host.tofu(Host.thing(Login.class, new Changeable<>())).useThing("password_wo = \"p\"").apply();

    assertThat(host.useThing("").failedPlan()).contains("but sets none");
  }
}
