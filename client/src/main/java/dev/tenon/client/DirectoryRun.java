package dev.tenon.client;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tenon.client.internal.backend.BackendInit;
import dev.tenon.client.internal.config.variables.RootVariables;
import dev.tenon.client.internal.install.InstallLog;
import dev.tenon.client.internal.render.ProgressTracker;
import dev.tenon.client.internal.session.DeepStack;
import dev.tenon.client.internal.session.Session;
import dev.tenon.client.internal.session.StopRequest;
import dev.tenon.client.internal.workdir.Failures;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.text.Quoting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A session as a program sees it: errors are thrown, and all else goes to its log. */
final class DirectoryRun implements InstallLog, BackendInit.Dialogue, AutoCloseable {
  interface Work<T> {
    T perform(Session session) throws IOException;
  }

  private final Session session;
  private final Consumer<String> log;
  private final Consumer<Activity> progress;
  private final AtomicReference<@Nullable RuntimeException> listenerFailure =
      new AtomicReference<>();
  private int logged;

  DirectoryRun(DirectorySettings settings) {
    Workplace place = new Workplace(existing(settings.path), Map.copyOf(settings.environment));
    RootVariables variables =
        new RootVariables(
            place.directory(), place.environment(), settings.variables, variable -> null);
    this.log = harmless(settings.log);
    this.progress = harmless(settings.progress);
    this.session = new Session(place, variables, this::warn);
  }

  /** A listener that throws must not come between a provider's answer and the state. */
  private <T> Consumer<T> harmless(Consumer<T> listener) {
    return news -> {
      try {
        listener.accept(news);
      } catch (RuntimeException e) {
        listenerFailure.compareAndSet(null, e);
      }
    };
  }

  private static Path existing(Path directory) {
    try {
      return directory.toRealPath();
    } catch (IOException e) {
      throw new TenonException(Failures.explain(e));
    }
  }

  /** An interrupt of the calling thread stops the work as Ctrl-C does, and stays set. */
  <T> T call(Work<T> work) {
    Future<T> running = DeepStack.start(() -> work.perform(session));
    try {
      T result = await(running);
      logWarnings();
      if (!session.diagnostics().hasErrors()) {
        return result;
      }
    } catch (ExecutionException e) {
      session.diagnostics().addAll(Failures.explain(e));
    }
    throw new TenonException(session.printableDiagnostics());
  }

  private <T> T await(Future<T> running) throws ExecutionException {
    try {
      return running.get();
    } catch (InterruptedException e) {
      session.stop().request();
      try {
        return requireNonNull(Uninterruptibles.getUninterruptibly(running));
      } finally {
        if (!session.diagnostics().hasErrors()) {
          session.diagnostics().add(StopRequest.interrupted());
        }
        Thread.currentThread().interrupt();
      }
    }
  }

  private void logWarnings() {
    RuntimeException failure = listenerFailure.getAndSet(null);
    if (failure != null) {
      session
          .diagnostics()
          .add(
              Diagnostic.warning(
                  "A listener failed", "It threw " + failure + ". The work went on."));
    }
    List<Diagnostic> all = session.printableDiagnostics();
    all.stream().skip(logged).filter(found -> !found.isError()).forEach(this::warn);
    logged = all.size();
  }

  List<Problem> problems() {
    return session.printableDiagnostics().stream().map(Problem::of).toList();
  }

  ProgressTracker tracker() {
    return new ProgressTracker(
        event -> {
          if (event.isForPeople()) {
            line(event.message());
          }
          Activity.of(event).ifPresent(progress);
        });
  }

  @Override
  public synchronized void line(String text) {
    log.accept(Quoting.printable(text.strip()));
  }

  @Override
  public void warn(Diagnostic warning) {
    line("Warning: " + Problem.of(warning));
  }

  @Override
  public void say(String text) {
    line(text);
  }

  @Override
  public Optional<String> ask(String question) {
    return Optional.empty();
  }

  /** A pending interrupt would close the channels through which the lock is released. */
  @Override
  public void close() {
    boolean wasInterrupted = Thread.interrupted();
    try {
      session.close();
    } finally {
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
