package dev.tenon.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.sdk.testing.FakeCall;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RetryTest {
  private final FakeCall call = new FakeCall();
  private final AtomicInteger attempts = new AtomicInteger();
  private final Retry retry = Retry.on(IOException.class);

  private int succeedAt(int attempt) throws IOException {
    if (attempts.incrementAndGet() < attempt) {
      throw new IOException("attempt " + attempts);
    }
    return attempts.get();
  }

  @Test
  void pausesDoubleUpToTheLongest() throws Exception {
    Retry slow = retry.pausing(Duration.ofSeconds(1), Duration.ofSeconds(4));

    assertThat(slow.get(call, () -> succeedAt(6))).isEqualTo(6);
    assertThat(call.slept()).isBetween(Duration.ofMillis(11_250), Duration.ofSeconds(15));
  }

  @Test
  void anotherFailureIsNotTriedAgain() {
    assertThatThrownBy(() -> Retry.when(failure -> false).run(call, () -> succeedAt(2)))
        .hasMessage("attempt 1");
  }

  @Test
  void withoutADeadlineItGivesUpAfterTenMinutesWithTheLastFailure() {
    assertThatThrownBy(() -> retry.run(call, () -> succeedAt(10_000)))
        .hasMessage("attempt " + attempts);
    assertThat(call.slept()).isBetween(Duration.ofMinutes(9), Duration.ofMinutes(10));
  }

  @Test
  void itGoesOnUntilTheDeadlineAndNoLongerWhateverItsOwnLimit() {
    for (Retry each : List.of(retry, retry.atMost(Duration.ofDays(1)))) {
      FakeCall limited = new FakeCall().withTimeout(Duration.ofHours(1));

      assertThatThrownBy(() -> each.run(limited, () -> succeedAt(100_000)))
          .isInstanceOf(CancellationException.class)
          .hasCauseInstanceOf(IOException.class);
      assertThat(limited.slept()).isEqualTo(Duration.ofHours(1));
    }
  }

  @Test
  void aCancelledCallMakesNoAttempt() {
    call.cancel();

    assertThatThrownBy(() -> retry.run(call, () -> succeedAt(1)))
        .isInstanceOf(CancellationException.class);
    assertThat(attempts).hasValue(0);
  }

  @Test
  void aWaiterGivesTheFirstAnswerThatIsDoneOrSaysWhatItWaitedFor() throws Exception {
    Waiter waiter = Waiter.until("there are three").atMost(Duration.ofMinutes(1));

    assertThat(waiter.poll(call, attempts::incrementAndGet, count -> count == 3)).isEqualTo(3);
    assertThatThrownBy(() -> waiter.poll(call, attempts::incrementAndGet, count -> count == 3))
        .isInstanceOfSatisfying(
            ProviderException.class,
            it -> assertThat(it.summary()).isEqualTo("The provider gave up after 1m"))
        .hasMessage("It was still waiting until there are three.");
  }

  @Test
  void aPauseOfZeroIsRefused() {
    assertThatThrownBy(() -> retry.pausing(Duration.ZERO, Duration.ofSeconds(1)))
        .hasMessageContaining("longer than zero");
  }
}
