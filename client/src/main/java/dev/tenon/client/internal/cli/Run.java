package dev.tenon.client.internal.cli;

import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanOptions;
import dev.tenon.client.internal.render.ProgressTracker;
import dev.tenon.client.internal.session.Operation;
import dev.tenon.client.internal.session.Session;
import dev.tenon.client.internal.session.StopRequest;
import dev.tenon.client.internal.workdir.Failures;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The engine's work as a command sees it: shown, open to interrupts, and ending in an exit status.
 */
final class Run {
  interface Work {
    int perform(Run run) throws IOException;
  }

  interface Query {
    void answer(Session session) throws IOException;
  }

  private final Invocation invocation;
  private final Session session;
  private final RunView view;
  private final CompletableFuture<Boolean> refusalByInterrupt = new CompletableFuture<>();
  private int reported;

  private Run(Invocation invocation, Session session, RunView view) {
    this.invocation = invocation;
    this.session = session;
    this.view = view;
  }

  /** For a command whose output is parsed: it prints errors, but no warnings. */
  static int quietly(Invocation invocation, Query query) {
    try (Session session = Sessions.open(invocation)) {
      try {
        query.answer(session);
      } catch (IOException | RuntimeException | Error failure) {
        session.diagnostics().addAll(Failures.explain(failure));
      }
      invocation.report(
          session.printableDiagnostics().stream().filter(Diagnostic::isError).toList());
      return session.diagnostics().hasErrors() ? 1 : 0;
    }
  }

  /** Reports all diagnostics, thrown ones too. The status is 1 if there is an error among them. */
  static int of(Invocation invocation, Work work) {
    try (Session session = Sessions.open(invocation)) {
      Run run = new Run(invocation, session, RunView.of(invocation));
      int status = 1;
      try {
        session.limitParallelism(PlanFlags.parallelism(invocation.arguments()));
        status = work.perform(run);
      } catch (IOException | RuntimeException | Error failure) {
        session.diagnostics().addAll(Failures.explain(failure));
      }
      if (session.stop().isRequested() && !run.hasFailed()) {
        session.diagnostics().add(StopRequest.interrupted());
      }
      run.report();
      invocation.terminal().flush();
      return run.hasFailed() ? 1 : status;
    }
  }

  Session session() {
    return session;
  }

  RunView view() {
    return view;
  }

  boolean hasFailed() {
    return session.diagnostics().hasErrors();
  }

  /** Shows the diagnostics that have not been shown yet. */
  void report() {
    List<Diagnostic> all = session.printableDiagnostics();
    view.report(all.subList(reported, all.size()));
    reported = all.size();
  }

  Operation begin(Operation.Purpose purpose) {
    return lock(Operation.begin(session, PlanFlags.access(purpose, invocation.arguments())));
  }

  Operation resume() {
    return lock(
        Operation.resume(
            session, PlanFlags.access(Operation.Purpose.APPLY, invocation.arguments())));
  }

  /** Until now an interrupt could simply end the process, as there was no lock to release. */
  private Operation lock(Operation operation) {
    invocation
        .interrupts()
        .stopWith(
            () -> {
              session.stop().request();
              view.say(
                  "\nInterrupt received. Tenon is stopping safely; another interrupt ends it at once.");
              refusalByInterrupt.complete(false);
            });
    return operation.lock(view::say);
  }

  Plan plan(Operation operation, PlanOptions options) {
    try (ProgressTracker tracker = view.tracker()) {
      return operation.plan(options, tracker);
    }
  }

  Plan planNextRound(Operation operation, Plan applied) {
    try (ProgressTracker tracker = view.tracker()) {
      return operation.planNextRound(applied, tracker);
    }
  }

  /** An interrupt answers no, so that the state's lock is released. */
  boolean confirm(String question) {
    CompletableFuture<Boolean> approval = new CompletableFuture<>();
    Thread reader =
        new Thread(
            () -> {
              try {
                approval.complete(invocation.confirm(question));
              } finally {
                approval.complete(false);
              }
            });
    reader.setDaemon(true);
    reader.start();
    return approval.applyToEither(refusalByInterrupt, answer -> answer).join();
  }
}
