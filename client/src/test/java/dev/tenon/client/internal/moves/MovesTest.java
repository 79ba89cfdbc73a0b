package dev.tenon.client.internal.moves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.client.internal.address.Addresses;
import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.Configurations;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MovesTest {
  /** Each argument is "from > to". */
  private static String moved(String... moves) {
    return Stream.of(moves)
        .map(move -> "moved {\nfrom = " + move.replace(" > ", "\nto = ") + "\n}\n")
        .collect(Collectors.joining());
  }

  private static Set<ResourceInstance> instances(String... addresses) {
    return Stream.of(addresses).map(Addresses::resourceInstance).collect(Collectors.toSet());
  }

  private static Moves.Result apply(String configuration, String... stored) {
    return Moves.of(Configurations.load(configuration)).apply(instances(stored));
  }

  private static List<String> moves(String configuration, String... stored) {
    return apply(configuration, stored).origins().entrySet().stream()
        .map(entry -> entry.getValue() + " > " + entry.getKey())
        .toList();
  }

  private static List<String> errors(String configuration, String... declared) {
    Set<ResourceInstance> resources = instances(declared);
    Set<ModuleInstance> modules =
        resources.stream().map(ResourceInstance::module).collect(Collectors.toSet());
    return Moves.of(Configurations.load(configuration)).validate(resources, modules).stream()
        .map(Diagnostic::summary)
        .toList();
  }

  @Test
  void aChainIsFollowedWhateverItsOrder() {
    assertThat(moves(moved("t.b > t.c", "t.c[1] > t.c[\"k\"]", "t.a > t.b"), "t.a[0]", "t.a[1]"))
        .containsExactlyInAnyOrder("t.a[0] > t.c[0]", "t.a[1] > t.c[\"k\"]");
  }

  @Test
  void aLongChainNeedsNoDeepStack() {
    String[] chain =
        IntStream.range(0, 5000)
            .mapToObj(i -> "t.r" + i + " > t.r" + (i + 1))
            .toArray(String[]::new);
    assertThat(moves(moved(chain), "t.r0")).containsExactly("t.r0 > t.r5000");
  }

  @Test
  void anInstanceLeavesBeforeItsResourceIsRenamed() {
    assertThat(moves(moved("t.a > t.b", "t.a[1] > t.c"), "t.a[0]", "t.a[1]"))
        .containsExactlyInAnyOrder("t.a[0] > t.b[0]", "t.a[1] > t.c");
  }

  @Test
  void aModuleTakesItsKeysAndChildrenAlongAndThenItsOwnMovesApply() {
    String text =
        moved("module.old > module.new")
            + "module \"new\" {\nsource = \"./m\"\ncount = 2\n}\n--- m/main.tf\n"
            + moved("t.a > module.inner.t.b");

    assertThat(moves(text, "module.old[1].t.a", "module.old[0].module.x[\"k\"].t.z"))
        .containsExactlyInAnyOrder(
            "module.old[1].t.a > module.new[1].module.inner.t.b",
            "module.old[0].module.x[\"k\"].t.z > module.new[0].module.x[\"k\"].t.z");
  }

  @Test
  void aModuleThatChangesOnlyItsKeyMakesNoCycleWithItsOwnMoves() {
    String text =
        moved("module.m[0] > module.m[\"k\"]")
            + "module \"m\" {\nsource = \"./m\"\nfor_each = {}\n}\n--- m/main.tf\n"
            + moved("t.a > t.b");

    assertThat(moves(text, "module.m[0].t.a"))
        .containsExactly("module.m[0].t.a > module.m[\"k\"].t.b");
  }

  @Test
  void gainingOrLosingCountMovesResourcesAndModules() {
    String text =
        """
        resource "t" "counted" { count = 2 }
        resource "t" "keyed" { for_each = {} }
        resource "t" "enabled" {
          lifecycle { enabled = true }
        }
        module "m" {
          source = "./m"
          count  = 1
        }
        --- m/main.tf
        resource "t" "single" {}
        """;

    assertThat(
            moves(
                text,
                "t.counted",
                "t.keyed[0]",
                "t.enabled[0]",
                "t.enabled[1]",
                "module.m.t.single[0]"))
        .containsExactlyInAnyOrder(
            "t.counted > t.counted[0]",
            "t.enabled[0] > t.enabled",
            "module.m.t.single[0] > module.m[0].t.single");
  }

  @Test
  void aWrittenMoveTurnsOffTheImpliedOne() {
    assertThat(moves("resource \"t\" \"a\" {}\n" + moved("t.a[1] > t.a"), "t.a[0]", "t.a[1]"))
        .containsExactly("t.a[1] > t.a");
  }

  @Test
  void aMoveOntoAnExistingObjectIsAWarningAndMovesNothing() {
    Moves.Result result =
        apply(
            moved("t.a > t.b", "module.a > module.b"),
            "t.a",
            "t.b[0]",
            "module.a.t.x",
            "module.b.t.y");

    assertThat(result.origins()).isEmpty();
    assertThat(result.warnings().get(0).detail())
        .contains("t.a could not move to t.b", "module.a could not move to module.b");
  }

  @Test
  void aChangeOfTypeIsFlagged() {
    Moves.Result result = apply(moved("t.a > u.a", "t.b > t.c"), "t.a", "t.b");

    assertThat(result.changesType(Addresses.resourceInstance("u.a"))).isTrue();
    assertThat(result.changesType(Addresses.resourceInstance("t.c"))).isFalse();
  }

  @Test
  void aCycleListsItsMovesAndNoOthers() {
    assertThatThrownBy(() -> apply(moved("t.b > t.z", "t.a > t.b", "t.b > t.a")))
        .hasMessageContainingAll("main.tf:5: t.a -> t.b", "main.tf:9: t.b -> t.a")
        .hasMessageNotContaining("t.z");
  }

  @Test
  void theSourceMustBeGoneAndEachEndHasOnePartner() {
    String counted = "resource \"t\" \"a\" { count = 1 }\n";
    assertThat(errors(counted + moved("t.a > t.b"))).containsExactly("Moved object still exists");
    assertThat(errors(counted + moved("t.a[0] > t.b"), "t.a[0]"))
        .containsExactly("Moved object still exists");
    assertThat(errors(counted + moved("t.a > t.a[0]", "t.a[1] > t.b"), "t.a[0]")).isEmpty();
    assertThat(errors(moved("t.a > t.a"))).containsExactly("Redundant move statement");
    assertThat(errors(moved("t.a > t.b", "t.a > t.c")))
        .containsExactly("Ambiguous move statements");
    assertThat(errors(moved("t.a > t.c", "t.b > t.c")))
        .containsExactly("Ambiguous move statements");
    assertThat(errors(moved("t.a > t.b", "t.a > t.b"))).isEmpty();
  }

  @Test
  void theNarrowestRemovedBlockCoversAnAddress() {
    Removals removals =
        Removals.of(
            Configurations.load(
                """
                removed { from = module.a }
                removed {
                  from = module.a.t.x
                  lifecycle { destroy = true }
                }
                """));

    assertThat(removals.covering(Addresses.configResource("module.a.t.x")).destroy()).isTrue();
    assertThat(removals.covering(Addresses.configResource("module.a.module.b.t.x")).destroy())
        .isFalse();
    assertThat(removals.covering(Addresses.configResource("t.x"))).isNull();
  }
}
