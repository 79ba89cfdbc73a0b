package dev.tenon.client.internal.render;

import static dev.tenon.client.internal.render.Changes.body;
import static dev.tenon.client.internal.render.Changes.optional;
import static dev.tenon.client.internal.render.Changes.update;
import static dev.tenon.client.internal.render.Changes.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.render.diff.Diffs;
import dev.tenon.client.internal.render.diff.LeafChanges;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Mark;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SetDiffTest {
  private static final Block RULE =
      Block.of(
          Map.of(
              "label", optional(Type.STRING),
              "port", optional(Type.NUMBER),
              "protocol", optional(Type.STRING),
              "cidrs", optional(Type.list(Type.STRING))),
          Map.of());
  private static final Block UNKEYED = rules();
  private static final Block KEYED = rules("label");

  private static Block rules(String... keys) {
    return Block.of(Map.of(), Map.of("rule", new Nested(Nesting.SET, RULE, 0, 0, List.of(keys))));
  }

  private static String set(String... members) {
    return "{'rule':[" + String.join(",", members) + "]}";
  }

  private static String rule(String label, int port) {
    return "{'label':'" + label + "','port':" + port + ",'protocol':'tcp'}";
  }

  private static List<String> paths(ResourceChange change) {
    return LeafChanges.of(Diffs.of(change, null)).stream().map(LeafChanges.Leaf::path).toList();
  }

  @Test
  void keyedMembersPairByKeyEvenWhenAnotherIsMoreAlike() {
    ResourceChange swap =
        update(KEYED, set(rule("a", 1), rule("b", 2)), set(rule("a", 2), rule("b", 1)));
    assertThat(body(swap)).containsSubsequence("\"a\"", "1 -> 2", "\"b\"", "2 -> 1");
    assertThat(paths(swap)).containsExactly("rule[\"a\"].port", "rule[\"b\"].port");
  }

  @Test
  void anotherKeyIsAnotherMember() {
    assertThat(body(update(KEYED, set(rule("a", 1)), set(rule("b", 1)))))
        .contains("- rule {", "+ rule {")
        .doesNotContain("~");
  }

  @Test
  void anUnkeyedMemberShowsWhatTellsItFromItsSiblings() {
    ResourceChange change =
        update(
            UNKEYED, set(rule("ssh", 22), rule("web", 80)), set(rule("ssh", 22), rule("web", 8)));
    assertThat(body(change))
        .isEqualTo(
            """
            ~ rule {
                  label    = "web"
                ~ port     = 80 -> 8
                  # (1 unchanged attribute hidden)
              }

              # (1 unchanged block hidden)
            """);
    assertThat(paths(change)).containsExactly("rule[label=\"web\"].port");
  }

  @Test
  void aRareValueOutweighsSeveralCommonOnes() {
    String before = set(rule("a", 1), rule("b", 1), rule("c", 1));
    String after = set("{'label':'c','port':2,'protocol':'udp'}", rule("d", 1), rule("e", 1));
    assertThat(paths(update(UNKEYED, before, after)))
        .contains("rule[label=\"c\"].port", "rule[label=\"c\"].protocol");
  }

  @Test
  void membersWithOnlyZerosInCommonAreOneRemovalAndOneAddition() {
    String before = set("{'label':'a','port':0,'protocol':''}");
    assertThat(body(update(UNKEYED, before, before.replace("'a'", "'b'"))))
        .contains("- rule {", "+ rule {")
        .doesNotContain("~");
  }

  @Test
  void aChangedCollectionIsShownInFullIfOnlyItTellsMembersApart() {
    String before = set("{'cidrs':['a','b','c','x']}", "{'cidrs':['a','b','c','y']}");
    String after = set("{'cidrs':['b','c','x']}", "{'cidrs':['a','b','c','y']}");
    assertThat(body(update(UNKEYED, before, after))).contains("- \"a\",", "\"x\",");
  }

  @Test
  void aLongTextDoesNotNameAMemberThatHasAShortName() {
    String before = set("{'label':'a','protocol':'x\\ny','port':1}", rule("b", 2));
    assertThat(body(update(UNKEYED, before, before.replace(":1", ":3"))))
        .contains("label    = \"a\"")
        .doesNotContain("EOT");
  }

  @Test
  void anExplicitEmptyStringIsAChange() {
    String before = set("{'label':'a'}");
    assertThat(body(update(KEYED, before, set("{'label':'a','protocol':''}"))))
        .contains("+ protocol = \"\"");
  }

  @Test
  void aLegacyProvidersEmptyStringIsNullUnlessNothingElseChanges() {
    Attribute id = Attribute.of(Type.STRING, Attribute.Flag.OPTIONAL, Attribute.Flag.COMPUTED);
    Block legacy = Block.of(Map.of("id", id), UNKEYED.blocks());
    String before = set(rule("", 443), rule("ssh", 22));
    String after = set("{'port':443,'protocol':'tcp'}", rule("ssh", 23));
    assertThat(paths(update(legacy, before, after))).containsExactly("rule[label=\"ssh\"].port");
    assertThat(paths(update(UNKEYED, before, after))).contains("rule[port=443].label");
    assertThat(paths(update(legacy, before, after.replace("23", "22"))))
        .containsExactly("rule[port=443].label");
  }

  @Test
  void fiftyChangesAmongFiveThousandMembersAreFiftyLines() {
    String[] before = new String[5000];
    String[] after = new String[5000];
    Arrays.setAll(before, i -> rule("r" + i, i % 7 + 1));
    Arrays.setAll(after, i -> rule("r" + i, i % 100 == 0 ? 99 : i % 7 + 1));
    String text = body(update(UNKEYED, set(before), set(after)));
    assertThat(text.lines().filter(line -> line.contains("->")))
        .hasSize(50)
        .allMatch(line -> line.matches(" *~ port += \\d -> 99"));
    assertThat(text).endsWith("# (4950 unchanged blocks hidden)\n");
  }

  @Test
  void aSensitiveKeyIsInNeitherTextNorPath() {
    Block block = KEYED;
    ResourceChange change =
        update(
            block,
            withSecretLabels(value(block, set(rule("hunter2", 1), rule("gone", 5)))),
            withSecretLabels(value(block, set(rule("hunter2", 2), rule("fresh", 6)))));
    assertThat(body(change))
        .contains("label    = (sensitive value)", "~ port     = 1 -> 2")
        .doesNotContain("hunter2", "gone", "fresh");
    assertThat(paths(change)).containsExactlyInAnyOrder("rule[*]", "rule[*]", "rule[*].port");
  }

  @Test
  void aSetThatStateMarksAsAWholeIsStillDiffedInDepth() {
    Value before = value(UNKEYED, set(rule("hunter2", 1), rule("other", 5)));
    Value after = value(UNKEYED, set(rule("hunter2", 2), rule("other", 5)));
    Value stored = Marks.hoistOutOfSets(withSecretLabels(before));
    assertThat(body(update(UNKEYED, stored, withSecretLabels(after))))
        .contains("~ port", "# (1 unchanged block hidden)")
        .doesNotContain("hunter2", "other", "protocol");
  }

  private static Value withSecretLabels(Value object) {
    return Parts.update(
        object,
        Path.of("rule"),
        set ->
            Parts.map(
                set, (step, one) -> Marks.at(one, List.of(Path.of("label")), Mark.SENSITIVE)));
  }

  @Test
  void onlyTheChangeThatUndoesDriftSaysSo() {
    String applied = set(rule("a", 1), rule("b", 2));
    String found = set(rule("a", 9), rule("b", 2));
    String wanted = set(rule("a", 1), rule("b", 3), rule("c", 4));
    for (Block block : List.of(KEYED, UNKEYED)) {
      String text = body(update(block, found, wanted), update(block, applied, found));
      assertThat(text.lines().filter(line -> line.contains("outside")))
          .containsExactly("    ~ port     = 9 -> 1 # reverts a change made outside Tenon");
    }
  }

  @Test
  void restoringAndRemovingWholeMembersUndoDriftToo() {
    String applied = set(rule("a", 1), rule("b", 2));
    String found = set(rule("a", 1), rule("c", 3));
    String text = body(update(KEYED, found, applied), update(KEYED, applied, found));
    assertThat(text.lines().filter(line -> line.contains("outside")))
        .containsExactly(
            "- rule { # reverts a change made outside Tenon",
            "+ rule { # reverts a change made outside Tenon");
  }
}
