package dev.tenon.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.tenon.proto.internal.plugin.Handshake;
import dev.tenon.testing.Cli;
import dev.tenon.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DeclarationsTest {
  @ExactlyOneOf({"tier", "diskGB"})
  record Misspelt(Optional<String> tier, Optional<Integer> diskGb) {}

  record Unsupported(Thread worker) {}

  record Endless(Optional<Endless> next) {}

  record Reserved(int count) {}

  record Twice(String aB, @Name("a_b") String other) {}

  record InsideOut(Optional<Computed<String>> id) {}

  record NumberKeys(Map<Integer, String> names) {}

  record BadDefault(@Default("many") int size) {}

  record RefusedDefault(@Default("0") @Range(min = 1) int size) {}

  record PlainBlock(@Block String text) {}

  record Keyed(@Key String name) {}

  record KeyedList(List<Keyed> members) {}

  record BareWriteOnly(@WriteOnly String token) {}

  record UnstoredId(@AllowNoStore Computed<String> id) {}

  record RangeOfText(@Range(min = 1) String name) {}

  record BadPattern(@Matches("(") String name) {}

  record WrongValidator(@Check(ConstraintsTest.Even.class) String name) {}

  record JudgedResult(@Size(min = 1) Computed<String> id) {}

  record UnknownInput(@ChangesOnUpdate("sise") Computed<String> etag, int size) {}

  @Timeouts(create = "soon")
  record BadTimeout() {}

  record MixedList(List<Value> values) {}

  static Stream<Arguments> mistakes() {
    return Stream.of(
        arguments(
            Misspelt.class,
            "Misspelt: @ExactlyOneOf names \"diskGB\", which is not a component of Misspelt. Did you mean \"diskGb\"?"),
        arguments(
            Unsupported.class,
            "Unsupported.worker: java.lang.Thread is not a type that a schema can hold"),
        arguments(Endless.class, "Endless.next: Endless holds itself"),
        arguments(Reserved.class, "Reserved.count: the language keeps the name"),
        arguments(Twice.class, "Twice.other: another component is also named \"a_b\""),
        arguments(InsideOut.class, "InsideOut.id: Computed must be the outermost"),
        arguments(NumberKeys.class, "NumberKeys.names: the keys of a Map must be strings"),
        arguments(BadDefault.class, "BadDefault.size: the @Default does not fit"),
        arguments(
            RefusedDefault.class,
            "RefusedDefault.size: the @Default breaks a rule: size must be a number of at least 1"),
        arguments(PlainBlock.class, "PlainBlock.text: @Block is for a record"),
        arguments(KeyedList.class, "KeyedList.members: its record has a @Key, so it must be a Set"),
        arguments(
            BareWriteOnly.class, "BareWriteOnly.token: its value is missing from the prior record"),
        arguments(UnstoredId.class, "UnstoredId.id: an id is always stored"),
        arguments(RangeOfText.class, "RangeOfText.name: @Range is for a number"),
        arguments(BadPattern.class, "BadPattern.name: @Matches has a bad pattern"),
        arguments(
            WrongValidator.class, "WrongValidator.name: Even judges values of the type Integer"),
        arguments(JudgedResult.class, "JudgedResult.id: constraints judge what users write"),
        arguments(UnknownInput.class, "UnknownInput.etag: @ChangesOnUpdate names \"sise\""),
        arguments(BadTimeout.class, "BadTimeout: @Timeouts create is not valid"),
        arguments(MixedList.class, "MixedList.values: a collection cannot hold a Value"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  <T extends Record> void aBadRecordFailsTheBuildAndNamesTheComponent(
      Class<T> record, String message) {
    assertThatThrownBy(Host.thing(record, new Changeable<>())::build)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  record Plain(String name) {}

  record Older(String title) {}

  record WithResult(Computed<String> id) {}

  record Lookup(@RequiresReplace String name) {}

  @Test
  void everyMistakeOfTheBuilderIsListedAtOnce() {
    Provider.Builder<?> provider =
        Provider.named("acme", WithResult.class, settings -> settings)
            .resource("thing", Plain.class, shared -> new Changeable<>())
            .resource("thing", Plain.class, shared -> new Changeable<>())
            .dataSource("acme_lookup", Lookup.class, shared -> (config, call) -> config)
            .list(Plain.class, Older.class, shared -> (filter, call) -> Stream.empty())
            .upgrade(Older.class, Plain.class, old -> new Plain(old.title()))
            .move("other_thing", Plain.class, Older.class, old -> new Older(old.name()));

    assertThatThrownBy(provider::build)
        .hasMessageContainingAll(
            "WithResult.id: nothing is computed in a provider's settings",
            "acme_thing: the resource type is declared twice",
            "give \"acme_lookup\" without the provider's prefix",
            "Lookup.name: @RequiresReplace has no meaning in a data source",
            "Plain: to be listed, it must be one resource's record, with an @Identity",
            "Older: it is upgraded to Plain, whose @Version must be higher",
            "Older: a step leads to it, but none from it");
  }

  static final class Launched {
    private Launched() {}

    public static void main(String[] args) {
      Host.thing(Misspelt.class, new Changeable<>()).build().serve(args);
    }
  }

  @Test
  void aLaunchedProviderTellsItsHostOfAMistakeInsteadOfShakingHands(@TempDir Path folder) {
    Cli.Result result =
        new Cli(Path.of(System.getProperty("java.home"), "bin", "java"), folder)
            .with(Handshake.COOKIE_VARIABLE, Handshake.COOKIE)
            .with("PLUGIN_PROTOCOL_VERSIONS", "6")
            .with("CLASSPATH", System.getProperty("java.class.path"))
            .run("-XX:TieredStopAtLevel=1", Launched.class.getName());

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("Did you mean \"diskGb\"?").doesNotContain("\tat ");
  }
}
