package dev.tenon.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OperationsTest {
  @RegisterExtension final Host host = new Host();

  @Timeouts(create = "20m", delete = "1m")
  record Job(String name, Optional<Sensitive<String>> key, Computed<String> id) {
    Job started() {
      return new Job(name, key, Computed.of("job-" + name));
    }
  }

  @Test
  void anExceptionFailsOneObjectWithoutShowingItsSecrets() {
    Changeable<Job> jobs =
        new Changeable<>(
            job ->
                switch (job.name()) {
                  case "leaky" ->
                      throw new IllegalStateException(
                          "refused " + job.key().orElseThrow().reveal(), new IOException("closed"));
                  case "deep" -> throw new StackOverflowError();
                  case "taken" ->
                      throw new ProviderException("Name in use", "Choose another.").at("name");
                  case "lazy" -> job;
                  case "void" -> null;
                  default -> job.started();
                });
    host.tofu(Host.thing(Job.class, jobs))
        .useThing(
            "for_each = toset([\"fine\", \"leaky\", \"deep\", \"taken\", \"lazy\", \"void\"])\nname = each.key\nkey = \"hunter22\"");

    assertThat(host.failedApply())
        .contains(
            "acme_thing: create failed",
            "IllegalStateException: refused (sensitive) Caused by IOException: closed",
            "StackOverflowError",
            "Error: Name in use",
            "3: name = each.key Choose another.",
            "id: the result gives it no value",
            "a Java null stands for a Job")
        .doesNotContain("hunter22");
    assertThat(host.stored("id")).isEqualTo("\"job-fine\"");
  }

  private static final class Endless extends Changeable<Job> {
    final CountDownLatch started = new CountDownLatch(1);
    volatile boolean sawCancellation;
    volatile Instant deadline;

    @Override
    public Job create(Job planned, Call call) throws InterruptedException {
      call.checkpoint(planned.started());
      deadline = call.deadline().orElseThrow();
      started.countDown();
      try {
        new CountDownLatch(1).await();
        return planned;
      } finally {
        sawCancellation = call.isCancelled();
      }
    }
  }

  @Test
  void anOperationThatRunsOutOfTimeIsCancelledAndItsCheckpointSaved() {
    Endless jobs = new Endless();
    host.tofu(Host.thing(Job.class, jobs)).useThing("name = \"a\"\ntimeouts { create = \"50ms\" }");

    assertThat(host.failedApply()).contains("acme_thing: create timed out after 0.05s");
    assertThat(jobs.sawCancellation).isTrue();
    assertThat(host.stored("id")).isEqualTo("\"job-a\"");
    assertThat(host.instance().get("status").asString()).isEqualTo("tainted");
  }

  @Test
  void anInterruptedHostStopsTheOperationAndSavesItsCheckpoint() throws Exception {
    Endless jobs = new Endless();
    host.tofu(Host.thing(Job.class, jobs)).useThing("name = \"a\"");
    Process apply = host.cli().command("apply", "-auto-approve").redirectErrorStream(true).start();
    try {
      assertThat(jobs.started.await(1, TimeUnit.MINUTES)).isTrue();
      apply.toHandle().destroy();

      assertThat(new String(apply.getInputStream().readAllBytes(), UTF_8))
          .contains("create was stopped");
    } finally {
      apply.destroyForcibly();
    }
    assertThat(jobs.deadline).isAfter(Instant.now().plus(Duration.ofMinutes(15)));
    assertThat(host.stored("id")).isEqualTo("\"job-a\"");
  }

  @Test
  void aChangeOfTimeoutsAloneCallsNothingAndABadOneIsRefused() {
    Fixed<Job> jobs = new Fixed<>(Job::started);
    host.tofu(Host.thing(Job.class, jobs)).useThing("name = \"a\"").apply();

    assertThat(host.useThing("name = \"a\"\ntimeouts { delete = \"2m\" }").apply())
        .contains("1 changed");
    assertThat(jobs.calls).containsExactly("create");
    host.assertSettled();
    assertThat(host.useThing("name = \"a\"\ntimeouts { delete = \"2\" }").failedPlan())
        .contains("timeouts.delete is not valid");
  }

  @Test
  void aFailedUpdateOrDeleteLeavesTheObjectInState() {
    Changeable<Job> jobs =
        new Changeable<>(Job::started) {
          @Override
          public Job update(Job prior, Job planned, Call call) throws IOException {
            throw new IOException("no update");
          }

          @Override
          public void delete(Job prior, Call call) throws IOException {
            throw new IOException("no delete");
          }
        };
    host.tofu(Host.thing(Job.class, jobs)).useThing("name = \"a\"").apply();

    assertThat(host.useThing("name = \"b\"").failedApply()).contains("update failed", "no update");
    assertThat(host.use("").failedApply()).contains("delete failed", "no delete");
    assertThat(host.stored("name")).isEqualTo("\"a\"");
  }

  @Test
  void privateStateFollowsAnObjectAndNotItsReplacement() {
    List<String> seen = new CopyOnWriteArrayList<>();
    Fixed<Job> jobs =
        new Fixed<>(Job::started) {
          @Override
          public void plan(Proposal<Job> proposal, Call call) {
            if (proposal.prior().isEmpty()) {
              call.privateState().put("etag", "planned");
            }
          }

          @Override
          public Job create(Job planned, Call call) {
            seen.add("create " + call.privateState());
            call.privateState().put("etag", planned.name());
            return planned.started();
          }

          @Override
          public Optional<Job> read(Job prior, Call call) {
            call.privateState().merge("etag", "+read", String::concat);
            return Optional.of(prior);
          }

          @Override
          public void delete(Job prior, Call call) {
            seen.add("delete " + call.privateState());
          }
        };
    host.terraform(Host.thing(Job.class, jobs)).useThing("name = \"a\"").apply();
    host.useThing("name = \"b\"").apply();

    assertThat(seen)
        .containsExactly("create {etag=planned}", "delete {etag=a+read}", "create {etag=planned}");
  }

  @Test
  void slowOperationsRunSideBySideAndFromJava24OnShareThreads() {
    int calls = 200;
    CountDownLatch inFlight = new CountDownLatch(calls);
    AtomicInteger threadsThen = new AtomicInteger();
    Fixed<Job> jobs =
        new Fixed<>(Job::started) {
          @Override
          public Job create(Job planned, Call call) throws InterruptedException {
            threadsThen.set(ManagementFactory.getThreadMXBean().getThreadCount());
            inFlight.countDown();
            assertThat(inFlight.await(1, TimeUnit.MINUTES)).isTrue();
            return planned.started();
          }
        };
    host.tofu(Host.thing(Job.class, jobs)).useThing("count = " + calls + "\nname = count.index");

    assertThat(host.cli().ok("apply", "-auto-approve", "-parallelism=" + calls).out())
        .contains(calls + " added");
    assertThat(threadsThen.get() < calls / 2).isEqualTo(Runtime.version().feature() >= 24);
  }

  @Timeouts(read = "1m")
  record Wait(boolean forever) {}

  @Test
  void aDataSourceHasATimeoutToo() {
    DataSource<Wait> waits =
        (config, call) -> {
          new CountDownLatch(config.forever() ? 1 : 0).await();
          return config;
        };
    host.tofu(Host.acme().dataSource("wait", Wait.class, shared -> waits))
        .use(
            """
            data "acme_wait" "w" {
              count = 2
              forever = count.index == 1
              timeouts { read = count.index == 1 ? "10ms" : "1h" }
            }
            """);

    assertThat(host.failedPlan()).contains("w[0]: Read complete", "acme_wait: read timed out");
  }
}
