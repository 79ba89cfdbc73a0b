package dev.tenon.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.value.Value;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(120)
class CancellationTest {
  @RegisterExtension final Host host = new Host();

  @Timeouts(create = "20m", read = "20m", update = "20m")
  record Job(String name, Computed<String> id) {}

  private static final String JOB = "{\"name\": \"a\"}";
  private static final String HURRIED =
      "{\"name\": \"b\", \"timeouts\": {\"create\": \"200ms\", \"read\": \"200ms\", \"update\": \"200ms\"}}";

  private ServerSocket silent;

  @BeforeEach
  void listen() throws IOException {
    silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
  }

  @AfterEach
  void hangUp() throws IOException {
    silent.close();
  }

  private interface Work {
    void run(Call call) throws Exception;
  }

  private static Provider.Builder<?> doing(Work work) {
    return Host.thing(
        Job.class,
        new Changeable<>() {
          @Override
          public Job create(Job planned, Call call) throws Exception {
            work.run(call);
            return new Job(planned.name(), Computed.of("made"));
          }

          @Override
          public Job update(Job prior, Job planned, Call call) throws Exception {
            return create(planned, call);
          }

          @Override
          public Optional<Job> read(Job prior, Call call) throws Exception {
            work.run(call);
            return Optional.empty();
          }
        });
  }

  private void readSocket(Call call) throws IOException {
    try (Socket socket = new Socket(silent.getInetAddress(), silent.getLocalPort())) {
      call.onCancel(socket);
      assertThat(socket.getInputStream().read()).isNegative();
    }
  }

  private static void outlast(Call call) {
    Semaphore cancelled = new Semaphore(0);
    if (!call.isCancelled()) {
      call.onCancel(cancelled::release);
      cancelled.acquireUninterruptibly();
    }
  }

  @Test
  void aTimeoutEndsAReadFromASocket() {
    host.tofu(doing(this::readSocket)).useThing("name = \"a\"\ntimeouts { create = \"500ms\" }");

    assertThat(host.failedApply())
        .contains("create timed out after 0.5s", "Socket closed", "import or delete it")
        .doesNotContain("did not handle");
  }

  @Test
  void aStopEndsAReadFromASocket() throws IOException {
    try (Direct direct = Direct.configured(doing(this::readSocket))) {
      CompletableFuture<Reply<Results.Applied>> reply = direct.create(JOB);
      try (Socket held = silent.accept()) {
        direct.service.stop().join();

        assertThat(reply.join().diagnostics())
            .extracting(Diagnostic::summary)
            .containsExactly("acme_thing: create was stopped");
        assertThat(held.getInputStream().read()).isNegative();
      }
    }
  }

  @Test
  void anObjectThatIsMadeLongAfterItsTimeoutIsAnErrorAndIsSaved() {
    Work deaf =
        call -> {
          try (Socket socket = new Socket(silent.getInetAddress(), silent.getLocalPort())) {
            socket.setSoTimeout(1500);
            assertThatThrownBy(socket.getInputStream()::read)
                .isInstanceOf(SocketTimeoutException.class);
          }
        };
    host.tofu(doing(deaf)).useThing("name = \"a\"\ntimeouts { create = \"100ms\" }");

    assertThat(host.failedApply()).contains("create timed out after 0.1s", "saved as tainted");
    assertThat(host.stored("id")).isEqualTo("\"made\"");
    assertThat(host.instance().get("status").asString()).isEqualTo("tainted");
  }

  @Test
  void aLateUpdateIsAnErrorAndIsSaved() {
    try (Direct direct = Direct.configured(doing(CancellationTest::outlast))) {
      RemoteObject prior = RemoteObject.of(direct.thing("{\"name\": \"a\", \"id\": \"made\"}"));
      Reply<Results.Applied> reply = direct.apply(prior, HURRIED).join();

      assertThat(reply.diagnostics())
          .extracting(Diagnostic::summary)
          .containsExactly("acme_thing: update timed out after 0.2s");
      assertThat(reply.result().object().value().get("name")).isEqualTo(Value.of("b"));
    }
  }

  @Test
  void aCreateThatFinishesAfterAStopIsNotTainted() {
    Semaphore started = new Semaphore(0);
    Semaphore stopped = new Semaphore(0);
    Work work =
        call -> {
          started.release();
          stopped.acquireUninterruptibly();
        };
    try (Direct direct = Direct.configured(doing(work))) {
      CompletableFuture<Reply<Results.Applied>> reply = direct.create(JOB);
      started.acquireUninterruptibly();
      direct.service.stop().join();
      stopped.release();

      assertThat(reply.join().orThrow().object().value().get("id")).isEqualTo(Value.of("made"));
      assertThat(reply.join().diagnostics())
          .extracting(Diagnostic::summary)
          .containsExactly("acme_thing: create finished after the stop");
    }
  }

  @Test
  void aReadThatIgnoresItsTimeoutIsNotWaitedFor() {
    Semaphore never = new Semaphore(0);
    try (Direct direct = Direct.configured(doing(call -> never.acquireUninterruptibly()))) {
      Reply<RemoteObject> reply = direct.read(RemoteObject.of(direct.thing(HURRIED)));
      never.release();

      assertThatThrownBy(reply::orThrow)
          .hasMessageContainingAll("read timed out after 0.2s", "not waited for");
    }
  }

  @Test
  void aCancelledReadCannotSayThatTheObjectIsGone() {
    try (Direct direct = Direct.configured(doing(CancellationTest::outlast))) {
      assertThatThrownBy(direct.read(RemoteObject.of(direct.thing(HURRIED)))::orThrow)
          .hasMessageContaining("read timed out");
    }
  }

  @Test
  void theTimeoutIsNamedBesideTheAuthorsOwnError() {
    Work work =
        call -> {
          outlast(call);
          throw new ProviderException("Query failed", "It was cancelled.");
        };
    try (Direct direct = Direct.configured(doing(work))) {
      assertThat(direct.create(HURRIED).join().diagnostics())
          .extracting(Diagnostic::summary)
          .containsExactly("Query failed", "acme_thing: create timed out after 0.2s");
    }
  }

  @Test
  void eachActionRunsUnlessItWasWithdrawnAndALateOneKeepsItsWorkFromStarting() {
    List<String> ran = new CopyOnWriteArrayList<>();
    Work work =
        call -> {
          call.onCancel(() -> ran.add("withdrawn")).close();
          call.onCancel(
              () -> {
                throw new IOException("closed already");
              });
          try (Call.Registration _held = call.onCancel(() -> ran.add("held"))) {
            outlast(call);
          }
          call.onCancel(() -> ran.add("late"));
          ran.add("work");
        };
    try (Direct direct = Direct.configured(doing(work))) {
      assertThat(direct.create(HURRIED).join().hasErrors()).isTrue();
    }
    assertThat(ran).containsExactly("held", "late");
  }

  @Test
  void noActionRunsForACallThatEndsInTime() {
    List<String> ran = new CopyOnWriteArrayList<>();
    try (Direct direct = Direct.configured(doing(call -> call.onCancel(() -> ran.add("action"))))) {
      assertThat(direct.create(JOB).join().diagnostics()).isEmpty();
    }
    assertThat(ran).isEmpty();
  }

  @Test
  void aTimeoutEndsThePauseOfAWaiterOrARetryAndSaysWhatItWasFor() {
    Duration hour = Duration.ofHours(1);
    Work waits =
        call ->
            Waiter.until("the job has run")
                .pausing(hour, hour)
                .poll(call, () -> false, done -> done);
    Work retries =
        call ->
            Retry.on(IOException.class)
                .run(
                    call,
                    () -> {
                      throw new IOException("throttled");
                    });
    try (Direct waiting = Direct.configured(doing(waits));
        Direct retrying = Direct.configured(doing(retries))) {
      assertThatThrownBy(waiting.create(HURRIED).join()::orThrow)
          .hasMessageStartingWith(
              "acme_thing: create timed out after 0.2s: It was still waiting until the job has run.");
      assertThatThrownBy(retrying.create(HURRIED).join()::orThrow)
          .hasMessageContainingAll("timed out", "Caused by IOException: throttled");
    }
  }
}
