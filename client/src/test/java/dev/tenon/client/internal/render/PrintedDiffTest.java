package dev.tenon.client.internal.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.proto.internal.lifecycle.Sameness;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.value.Value;
import org.junit.jupiter.api.Test;

class PrintedDiffTest {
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
}
