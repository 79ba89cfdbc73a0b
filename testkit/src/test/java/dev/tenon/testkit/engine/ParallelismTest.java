package dev.tenon.testkit.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.sdk.internal.BuiltProvider;
import dev.tenon.testkit.providers.lab.LabProvider;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParallelismTest {
  private static final int SLOTS = 1_000;

  private final AtomicInteger inFlight = new AtomicInteger();
  private final AtomicInteger mostInFlight = new AtomicInteger();
  private final CompletableFuture<Integer> threadsWhenFull = new CompletableFuture<>();

  @Test
  void everySlotIsUsedWithNoThreadForEach(@TempDir Path scratch) {
    int threadsBefore = threads();
    Watched.Watcher holdsCallsUntilFull =
        (request, provider) -> {
          if (mostInFlight.accumulateAndGet(inFlight.incrementAndGet(), Math::max) == SLOTS) {
            threadsWhenFull.complete(threads());
          }
          return threadsWhenFull
              .orTimeout(2, TimeUnit.MINUTES)
              .thenCompose(full -> provider.apply(request))
              .whenComplete((reply, failure) -> inFlight.decrementAndGet());
        };

    try (Work work =
        new Work(
            scratch,
            Watched.applies(BuiltProvider.serviceOf(LabProvider.PROVIDER), holdsCallsUntilFull))) {
      work.use("resource \"lab_noop\" \"n\" { count = 1100 }");

      assertThat(work.ok("apply -parallelism=" + SLOTS)).contains("1100 added");
    }
    assertThat(mostInFlight).hasValue(SLOTS);
    assertThat(threadsWhenFull.join() - threadsBefore).isLessThan(SLOTS / 10);
  }

  private static int threads() {
    return ManagementFactory.getThreadMXBean().getThreadCount();
  }
}
