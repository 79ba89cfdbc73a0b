package dev.tenon.client.internal.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.client.internal.address.Addresses;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.plan.Progress.Work;
import dev.tenon.value.Mark;
import dev.tenon.value.Value;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressTrackerTest {
  private static final ObjectAddress A = ObjectAddress.current(Addresses.resourceInstance("t_x.a"));
  private static final ObjectAddress B = ObjectAddress.current(Addresses.resourceInstance("t_x.b"));

  private static Value withId(Value id) {
    return Value.object(Map.of("id", id));
  }

  @Test
  void aLongApplyTellsWhatRunsForHowLongAndHowManyStepsAreDone() {
    AtomicLong now = new AtomicLong();
    List<String> lines = new ArrayList<>();
    try (ProgressTracker tracker = new ProgressTracker(e -> lines.add(e.message()), now::get)) {
      tracker.applying(3);
      tracker.started(A, Work.UPDATE, withId(Value.of("one")));
      tracker.started(B, Work.CREATE, withId(Value.of("two")));
      tracker.finished(B, Work.CREATE, withId(Value.of("two")));
      now.set(TimeUnit.SECONDS.toNanos(70));
      tracker.beat();
      tracker.beat();
      assertThat(tracker.counts()).isEqualTo(new ChangeCounts(0, 1, 0, 0, 0));
    }
    assertThat(lines)
        .containsExactly(
            "t_x.a: Modifying... [id=one]",
            "t_x.b: Creating...",
            "t_x.b: Creation complete after 0s [id=two]",
            "t_x.a: Still modifying... [id=one, 1m10s elapsed]",
            "Progress: 1 of 3 steps done, 1 running");
  }

  @Test
  void secretIdsAndControlCharactersAreNotPrinted() {
    StringWriter text = new StringWriter();
    try (ProgressTracker tracker = ProgressTracker.printing(Style.PLAIN, new PrintWriter(text))) {
      tracker.started(A, Work.DELETE, withId(Value.of("hunter2").mark(Mark.SENSITIVE)));
      tracker.started(B, Work.DELETE, withId(Value.of("a\033[2J\nb")));
      tracker.provisionerOutput(B, "local-exec", "\033]0;title\007");
    }
    assertThat(text.toString())
        .isEqualTo(
            """
            t_x.a: Destroying...
            t_x.b: Destroying... [id=a\\u001b[2J\\nb]
            t_x.b (local-exec): \\u001b]0;title\\u0007
            """);
  }
}
