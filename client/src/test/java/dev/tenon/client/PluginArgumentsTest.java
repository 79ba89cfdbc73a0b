package dev.tenon.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.testing.Peers;
import dev.tenon.value.Mark;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginArgumentsTest {
  private enum Order {
    FIRST_ONE
  }

  private record Password(
      int length, Optional<Boolean> special, OptionalInt minUpper, Map<String, Object> keepers) {}

  private record Shuffle(Object input) {}

  private record NoSettings() {}

  private static Plugin random;

  @BeforeAll
  static void launch(@TempDir Path cache) {
    random =
        Plugin.launch(Peers.provider("random"), Map.of("XDG_CACHE_HOME", cache.toString()))
            .configure(new NoSettings());
  }

  @AfterAll
  static void close() {
    Optional.ofNullable(random).ifPresent(Plugin::close);
  }

  @Test
  void recordsEnumsOptionalsAndArraysAreArguments() {
    ResourceType passwords = random.resource("random_password");
    Password arguments =
        new Password(8, Optional.empty(), OptionalInt.of(2), Map.of("order", Order.FIRST_ONE));
    Instance made = passwords.planCreate(arguments).apply();
    assertThat(made.get("special").asBool()).isTrue();
    assertThat(made.get("min_upper")).isEqualTo(Value.of(2));
    assertThat(made.get("keepers").get("order").asString()).isEqualTo("first_one");
    assertThat(passwords.planUpdate(made, arguments).action()).isEqualTo(Change.Action.NONE);

    ResourceType shuffles = random.resource("random_shuffle");
    assertThat(shuffles.planCreate(new Shuffle(new int[] {1, 2})).planned().get("input").elements())
        .containsExactly(Value.of("1"), Value.of("2"));
    assertThatThrownBy(() -> shuffles.planCreate(new Shuffle(new char[] {'a'})))
        .isInstanceOf(TenonException.class)
        .hasMessageContaining("this input: a char[] may mean text or a list");
  }

  @Test
  void theSchemaCanBeRead() {
    Map<String, TypeSchema.Member> members = random.resourceSchema("random_password").members();
    assertThat(members.get("length").type()).isEqualTo(Type.NUMBER);
    assertThat(members.get("length").isRequired()).isTrue();
    assertThat(members.get("length").description()).contains("length of the string");
    assertThat(members.get("result"))
        .matches(it -> it.isComputed() && it.isSensitive() && !it.isOptional());
    assertThat(members.get("number").deprecation()).isPresent();
    assertThat(random.settingsSchema().members()).isEmpty();
    assertThatThrownBy(() -> random.resourceSchema("random_pets"))
        .hasMessageContaining("Did you mean");
  }

  @Test
  void aReferenceIsUnknownInThePlanAndResolvedForTheApply() {
    ResourceType pets = random.resource("random_pet");
    Instance old = pets.planCreate(Map.of()).apply();
    Change secret = random.resource("random_password").planCreate(Map.of("length", 9));
    Map<String, Object> arguments =
        new HashMap<>(Map.of("keepers", Map.of("k", secret.reference().at("result"))));
    Change pet = pets.planUpdate(old, arguments);
    arguments.clear();
    assertThat(pet.action()).isEqualTo(Change.Action.REPLACE);
    assertThatThrownBy(pet::apply).hasMessageContaining("not known yet");
    assertThat(pet.current()).containsSame(old);

    String password = secret.apply().get("result").asString();
    Instance made = pet.apply();
    assertThat(made.get("keepers").get("k").asString()).isEqualTo(password);
    assertThat(made.toString()).doesNotContain(password);
  }

  @Test
  void whatCouldNotBeAppliedAsShownIsRefused() {
    ResourceType pets = random.resource("random_pet");
    Change first = pets.planCreate(Map.of());
    assertThatThrownBy(() -> pets.planCreate(Map.of("prefix", first.planned().get("id"))))
        .hasMessageContaining("Change.reference()");
    assertThatThrownBy(() -> pets.planCreate(Map.of("prefix", first.reference().at("idd"))))
        .hasMessageContaining("this prefix: it refers to \"idd\"");

    AtomicReference<Value> fickle = new AtomicReference<>(Value.of("shown"));
    Change second = pets.planCreate(Map.of("prefix", (ValueReference) fickle::get));
    fickle.set(Value.of("other"));
    assertThatThrownBy(second::apply)
        .hasMessageContainingAll("not the one that was shown", "prefix");
    assertThat(second.current()).isEmpty();
  }

  @Test
  void aPartOfASensitiveAttributeIsSensitive() {
    ResourceType pets = random.resource("random_pet");
    Value keepers = Value.object(Map.of("k", Value.of("hush"))).mark(Mark.SENSITIVE);
    Change change = pets.planCreate(Map.of("keepers", keepers));
    Instance made = change.apply();
    assertThat(List.of(change.planned(), made.value(), pets.fromJson(made.toJson()).value()))
        .allSatisfy(pet -> assertThat(pet.get("keepers").get("k")).hasToString("(hidden)"));
    assertThat(pets.planUpdate(made, Map.of("keepers", made.get("keepers"))).action())
        .isEqualTo(Change.Action.NONE);
  }
}
