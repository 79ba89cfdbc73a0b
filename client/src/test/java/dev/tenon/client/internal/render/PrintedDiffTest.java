package dev.tenon.client.internal.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.proto.internal.lifecycle.Sameness;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrintedDiffTest {
  private static final Block NUMBERS =
      Block.of(Map.of("v", Changes.optional(Type.list(Type.NUMBER))), Map.of());

  @Test
  void thePrintedDiffAppliedToTheOldValueGivesTheNewOne() {
    int changed = 0;
    for (long seed = 0; seed < 2000; seed++) {
      RandomValues random = new RandomValues(seed * 7919);
      Block schema = random.schema(1 + (int) (seed % 3), true);
      Value before = random.object(schema);
      Value after = random.edit(before);
      String text = ChangeText.of(Changes.update(schema, before, after), Style.PLAIN);
      String story = "seed " + seed + "\n" + before + "\n" + after + "\n" + text;
      try {
        assertThat(Sameness.same(Patch.apply(text, schema, before), after)).as(story).isTrue();
      } catch (Patch.Misfit misfit) {
        throw new AssertionError(story, misfit);
      }
      changed += before.equals(after) ? 0 : 1;
    }
    assertThat(changed).isGreaterThan(1000);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 1500, 1_000_000})
  void soDoesThatOfALongListInAnotherOrder(int distinct) {
    Random random = new Random(distinct);
    List<Value> numbers = random.ints(3000, 0, distinct).mapToObj(n -> Value.of(n)).toList();
    List<Value> shuffled = new ArrayList<>(numbers);
    Collections.shuffle(shuffled, random);
    assertThat(Patch.apply(text(numbers, shuffled), NUMBERS, object(numbers)))
        .isEqualTo(object(shuffled));
  }

  @Test
  void twoEditsFarApartInALongListAreTwoLines() {
    List<Value> before =
        IntStream.range(0, 3000).mapToObj(i -> Value.of(i % 2 == 0 ? -1 : i)).toList();
    List<Value> after = new ArrayList<>(before);
    after.remove(2900);
    after.add(50, Value.of(-1));
    assertThat(text(before, after).lines().filter(line -> line.matches(" *[-+] .*"))).hasSize(2);
  }

  private static String text(List<Value> before, List<Value> after) {
    return ChangeText.of(Changes.update(NUMBERS, object(before), object(after)), Style.PLAIN);
  }

  private static Value object(List<Value> numbers) {
    return Value.object(Map.of("v", Value.list(Type.NUMBER, numbers)));
  }
}
