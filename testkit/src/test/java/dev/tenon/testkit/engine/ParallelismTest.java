package dev.tenon.testkit.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.sdk.internal.BuiltProvider;
import dev.tenon.testkit.providers.lab.LabProvider;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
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

  @Test
  void aProvidersOwnLimitHoldsAndKeepsNoSlotFromTheOthers(@TempDir Path scratch) {
    // No call ends until the other provider's resource has had a slot.
    Path sign = scratch.resolve("work/sign");
    Watched.Watcher holdsCallsUntilSign =
        (request, provider) -> {
          mostInFlight.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
          return whenExists(sign)
              .orTimeout(1, TimeUnit.MINUTES)
              .thenCompose(seen -> provider.apply(request))
              .whenComplete((reply, failure) -> inFlight.decrementAndGet());
        };
    try (Work work =
        new Work(
            scratch,
            Watched.applies(BuiltProvider.serviceOf(LabProvider.PROVIDER), holdsCallsUntilSign))) {
      work.use(
          """
          resource "lab_noop" "n" { count = 20 }
          resource "terraform_data" "first" {}
          resource "terraform_data" "second" {
            input = terraform_data.first.id
            provisioner "local-exec" { command = "sleep 0.3; touch sign" }
          }
          """);

      assertThat(work.ok("apply -parallelism=lab=2 -parallelism=3")).contains("22 added");
      assertThat(work.ok("destroy -auto-approve -parallelism=lab=2 -parallelism=lap=1"))
          .contains("22 destroyed", "Did you mean \"lab\"");
      assertThat(work.fails("plan -parallelism=lab=0")).contains("from 1 up");
    }

    assertThat(mostInFlight).hasValue(2);
  }

  private static CompletableFuture<Path> whenExists(Path file) {
    return Files.exists(file)
        ? CompletableFuture.completedFuture(file)
        : CompletableFuture.supplyAsync(
                () -> file, CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS))
            .thenCompose(ParallelismTest::whenExists);
  }

  private static int threads() {
    return ManagementFactory.getThreadMXBean().getThreadCount();
  }
}
