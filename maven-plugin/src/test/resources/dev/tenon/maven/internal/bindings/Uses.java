import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import awk.Awk;
import awk.AwkSettings;
import awk.Names;
import awk.Nest;
import awk.Thing;
import awk.ThingDataSource;
import dev.tenon.client.Change;
import dev.tenon.client.TenonException;
import dev.tenon.client.typed.Input;
import dev.tenon.client.typed.TypedChange;
import dev.tenon.client.typed.TypedInstance;
import dev.tenon.value.Value;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A program that uses generated bindings. BindingsTest compiles it, and runs each method. */
public final class Uses {
  private final Path executable;
  private final Awk awk;

  public Uses(Path executable) {
    this.executable = executable;
    awk = launch("");
  }

  private Awk launch(String version) {
    return Awk.launch(
        executable, Map.of("AWK_VERSION", version), AwkSettings.builder().region("eu"));
  }

  private static Thing.Builder thing() {
    return Thing.builder().name("a").zone("z");
  }

  private Thing create(Thing.Builder arguments) {
    return awk.thing().planCreate(arguments).apply().value();
  }

  private static Nest.AList.Builder leaf(String key) {
    return Nest.AList.builder().key(key);
  }

  public void nullIsNotZero() {
    Thing zeros = create(thing().size(0).on(false).peers(List.of()));
    assertThat(zeros.size().get()).isEqualTo(BigDecimal.ZERO);
    assertThat(zeros.on().get()).isFalse();
    assertThat(zeros.peers().get()).isEmpty();

    Thing nulls = create(thing().size(1).size((Number) null));
    assertThat(nulls.size().optional()).isEmpty();
    assertThat(nulls.on().optional()).isEmpty();
    assertThatThrownBy(nulls.peers()::get).hasMessage("awk_thing.peers is null");
    assertThatThrownBy(() -> create(thing().name((String) null)))
        .hasMessageContaining("requires name");
  }

  public void unknownIsNotNull() {
    Thing planned = awk.thing().planCreate(thing()).planned();
    assertThat(planned.id().isKnown()).isFalse();
    assertThatThrownBy(planned.id()::optional).hasMessageContaining("awk_thing.id is not known");
    assertThat(planned.size().isKnown()).isTrue();
    assertThat(planned.size().optional()).isEmpty();
  }

  public void everyTypeComesBackAsItWent() {
    BigDecimal exact = new BigDecimal("123456789012345678901234567890.5");
    Thing made =
        create(
            thing()
                .size(exact)
                .peers(Arrays.asList("p", null))
                .grid(Map.of("row", List.of(100, 0.1, 100L)))
                .any(Map.of("k", List.of(true)))
                .pair(List.of("s", true))
                .point(Thing.Point.builder().x(1)));
    assertThat(made.size().get()).isEqualTo(exact);
    assertThat(made.peers().get()).containsExactly("p", null);
    assertThat(made.grid().get())
        .isEqualTo(Map.of("row", Set.of(new BigDecimal("100"), new BigDecimal("0.1"))));
    assertThat(made.any().get().get("k").elements()).containsExactly(Value.of(true));
    assertThat(made.pair().get().elements()).containsExactly(Value.of("s"), Value.of(true));
    assertThat(made.point().get().x().get()).isEqualTo(BigDecimal.ONE);
    assertThat(made.point().get().y().optional()).isEmpty();
    assertThatThrownBy(() -> thing().size(Double.NaN)).hasMessageStartingWith("size: ");
  }

  public void everyNestingComesBackAsItWent() {
    Nest.Builder arguments =
        Nest.builder()
            .must(leaf("must"))
            .may(leaf("may"))
            .aSingle(leaf("1"))
            .aList(List.of(leaf("2")))
            .aSet(Set.of(leaf("3")))
            .aMap(Map.of("k", leaf("4")))
            .bSingle(leaf("5"))
            .bList(List.of(leaf("6")))
            .bSet(List.of(leaf("7")))
            .bMap(Map.of("k", leaf("8")))
            .group(Nest.Group.builder().on(true))
            .mixed(List.of(Nest.Mixed.builder().any(1), Nest.Mixed.builder().any("s")));
    Nest made = awk.nest().planCreate(arguments).apply().value();
    assertThat(
            List.of(
                made.must().get(),
                made.may().get(),
                made.aSingle().get(),
                made.aList().get().get(0),
                made.aSet().get().iterator().next(),
                made.aMap().get().get("k"),
                made.bSingle().get(),
                made.bList().get().get(0),
                made.bSet().get().iterator().next(),
                made.bMap().get().get("k")))
        .map(leaf -> leaf.key().get())
        .containsExactly("must", "may", "1", "2", "3", "4", "5", "6", "7", "8");
    assertThat(made.group().get().on().get()).isTrue();
    assertThat(made.mixed().get())
        .map(block -> block.any().get())
        .containsExactly(Value.of(1), Value.of("s"));

    Nest bare = awk.nest().planCreate(Nest.builder().must(leaf("must"))).apply().value();
    assertThat(bare.may().optional()).isEmpty();
    assertThat(bare.aList().optional()).isEmpty();
    assertThat(bare.bList().get()).isEmpty();
    assertThat(bare.group().get().on().optional()).isEmpty();
  }

  public void secretsDoNotPrint() {
    Thing.Builder arguments =
        thing().keys(Map.of("hush-key", "hush-1")).token("hush-2").zone(Input.sensitive("hush-3"));
    TypedChange<Thing> change = awk.thing().planCreate(arguments);
    TypedInstance<Thing> instance = change.apply();
    Thing made = instance.value();
    Thing copy = create(thing().name(made.zone()).any(made.keys()));
    assertThat(
            List.of(
                    arguments,
                    change.render(),
                    change.planned(),
                    instance,
                    made,
                    made.keys(),
                    made.zone(),
                    made.keys().value().get("hush-key"),
                    copy,
                    copy.any().get().get("hush-key"))
                .toString())
        .contains("(hidden)")
        .doesNotContain("hush");
    assertThat(made.keys().get()).isEqualTo(Map.of("hush-key", "hush-1"));
    assertThat(copy.name().get()).isEqualTo("hush-3");
  }

  public void aSensitiveSetIsPassedOnWhole() {
    Thing first = create(thing().grid(Input.sensitive(Map.of("row", List.of(4711, 4712)))));
    TypedInstance<Thing> second = awk.thing().planCreate(thing().grid(first.grid())).apply();
    assertThat(second.value().grid().get()).isEqualTo(first.grid().get());
    assertThat(second.toString()).doesNotContain("4711");
    assertThat(awk.thing().planUpdate(second, thing().grid(first.grid())).action())
        .isEqualTo(Change.Action.NONE);
  }

  public void aWriteOnlyArgumentIsSentAndIsNeitherKeptNorShown() {
    TypedInstance<Thing> made = awk.thing().planCreate(thing().token("seven77")).apply();
    assertThat(made.value().id().get()).isEqualTo("id7");
    assertThat(made.toJson()).doesNotContain("seven77");
    assertThatThrownBy(() -> create(thing().token("refused-hush")))
        .hasMessageContaining("Bad token")
        .hasMessageNotContaining("hush");
  }

  public void aBuilderCanBeUsedAgain() {
    Thing.NeedsZone named = Thing.builder().name("a");
    Thing.Point.Builder point = Thing.Point.builder().x(1);
    Thing.Builder first = named.zone("1").point(point);
    named.zone("2");
    point.x(2);
    TypedChange<Thing> change = awk.thing().planCreate(first);
    first.size(5);
    TypedInstance<Thing> made = change.apply();
    assertThat(made.value().zone().get()).isEqualTo("1");
    assertThat(made.value().point().get().x().get()).isEqualTo(BigDecimal.ONE);
    assertThat(made.value().size().optional()).isEmpty();
    assertThat(awk.thing().planUpdate(made, first).action()).isEqualTo(Change.Action.UPDATE);
  }

  public void aPlanTakesTheUnknownsOfAnother() {
    TypedChange<Nest> nest =
        awk.nest().planCreate(Nest.builder().must(leaf("m")).bSet(List.of(leaf("1"), leaf("2"))));
    Input<String> id = nest.planned().must().get().id();
    TypedChange<Thing> user =
        awk.thing().planCreate(thing().name(id).peers(Input.list(List.of(id, Input.of("p")))));
    assertThat(user.planned().name().isKnown()).isFalse();
    assertThatThrownBy(user::apply)
        .hasMessageContaining("Apply the change that it refers to first");
    assertThatThrownBy(
            () ->
                awk.thing()
                    .planCreate(thing().name(nest.planned().bSet().get().iterator().next().id())))
        .hasMessageContaining("refers into a set");

    nest.apply();
    Thing made = user.apply().value();
    assertThat(made.name().get()).isEqualTo("id0");
    assertThat(made.peers().get()).containsExactly("id0", "p");
  }

  public void anUpdateThatTurnsIntoAReplacementIsRefused() {
    TypedInstance<Thing> old = awk.thing().planCreate(thing()).apply();
    TypedChange<Thing> source = awk.thing().planCreate(thing());
    TypedChange<Thing> update = awk.thing().planUpdate(old, thing().zone(source.planned().id()));
    assertThat(update.action()).isEqualTo(Change.Action.UPDATE);
    source.apply();
    assertThatThrownBy(update::apply).hasMessageContaining("zone: now forces a replacement");
    assertThat(update.current().orElseThrow().value()).isEqualTo(old.value());
  }

  public void aDataSourceIsRead() {
    assertThat(awk.readThing(ThingDataSource.builder().key("k")).id().get()).isEqualTo("found");
  }

  @SuppressWarnings("deprecation")
  public void awkwardNamesReachTheirOwnAttributes() {
    Names.Builder arguments =
        Names.builder()
            .class_(Names.NamesClass.builder().class_("keyword").id("1"))
            .username(Names.NamesUsername2.builder().id("2").username("one word"));
    Value made = awk.names().planCreate(arguments).apply().value().asAttribute().get();
    assertThat(made.get("class").get("class").asString()).isEqualTo("keyword");
    assertThat(made.get("username").get("username").asString()).isEqualTo("one word");
    assertThat(made.get("user_name").isNull()).isTrue();
    assertThat(awk.wide()).hasToString("awk_wide");
    assertThat(awk.tree()).hasToString("awk_tree");
  }

  public void anotherVersionWorksOrIsRefusedBeforeAnythingIsPlanned() {
    try (Awk grown = launch("grown")) {
      assertThat(grown.thing().planCreate(thing()).apply().value().id().get()).isEqualTo("id0");
    }
    Map.of(
            "retyped", "The type of awk_thing.size is string, but the bindings have number.",
            "renamed", "The provider has no awk_thing.point.y.")
        .forEach(
            (version, difference) -> {
              try (Awk other = launch(version)) {
                assertThatThrownBy(other::thing)
                    .isInstanceOf(TenonException.class)
                    .hasMessageContainingAll(difference, "Generate them again");
              }
            });
  }

  public void aClosedProviderRefusesWork() {
    awk.close();
    assertThatThrownBy(() -> create(thing())).hasMessageContaining("closed");
  }
}
