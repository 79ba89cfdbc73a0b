package dev.tenon.client.internal.session;

import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.VariableBlock;
import dev.tenon.client.internal.config.variables.GivenValue;
import dev.tenon.client.internal.engine.Engine;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.PlanOptions;
import dev.tenon.client.internal.plan.Progress;
import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.state.StatePaths;
import dev.tenon.client.internal.state.StateStore;
import dev.tenon.client.internal.state.StateWriter;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A plan, an apply or an import, with its variables settled and the state locked. */
public final class Operation {
  /** What others who find the state locked are told. */
  public enum Purpose {
    PLAN("OperationTypePlan"),
    APPLY("OperationTypeApply"),
    REFRESH("OperationTypeRefresh"),
    IMPORT("import");

    private final String lockLabel;

    Purpose(String lockLabel) {
      this.lockLabel = lockLabel;
    }
  }

  /** {@code lockTimeout} is null if the state is not to be locked. */
  public record Access(Purpose purpose, StatePaths paths, @Nullable Duration lockTimeout) {}

  private final Session session;
  private final Map<String, GivenValue> variables;
  private final StateStore store;
  private final Access access;
  private @Nullable State stored;

  private Operation(Session session, Map<String, GivenValue> variables, Access access) {
    session.diagnostics().throwIfErrors();
    this.session = session;
    this.variables = variables;
    this.store = session.store(access.paths);
    this.access = access;
  }

  /**
   * Comes before any of the work. From here on the session's {@link StopRequest} is heeded.
   *
   * @param log is told once if another run has to be waited for
   */
  public Operation lock(Consumer<String> log) {
    Engine engine = session.engine();
    StopRequest stop = session.stop();
    stop.by(engine::interrupt);
    if (access.lockTimeout != null) {
      AtomicBoolean isWaiting = new AtomicBoolean();
      store.lock(
          access.purpose.lockLabel,
          access.lockTimeout,
          () -> {
            if (!isWaiting.getAndSet(true)) {
              log.accept("Acquiring state lock. Another run holds it, so Tenon waits...");
            }
            return stop.isRequested();
          });
    }
    stop.throwIfRequested();
    return this;
  }

  /** Asks for missing variables before it locks, so that nobody waits while a person types. */
  public static Operation begin(Session session, Access access) {
    Map<String, VariableBlock> declared = session.configuration().root().variables();
    return new Operation(
        session, session.variables().complete(declared, session.diagnostics()), access);
  }

  /** For a plan that exists already, and so holds most of its variables. */
  public static Operation resume(Session session, Access access) {
    Map<String, VariableBlock> declared = session.configuration().root().variables();
    return new Operation(
        session, session.variables().given(declared, session.diagnostics()), access);
  }

  /** Errors are in the session's diagnostics, and the plan is then marked as errored. */
  public Plan plan(PlanOptions options, Progress progress) {
    if (options.mode() == PlanMode.NORMAL && session.configuration().files().isEmpty()) {
      throw Diagnostic.error(
              "No configuration files",
              "A plan without configuration would destroy everything. If that is meant, use -destroy;"
                  + " otherwise run Tenon where the .tf files are.")
          .exception();
    }
    State state = store.read();
    stored = state;
    Session.providersOf(state).forEach(session::start);
    return session
        .engine()
        .plan(state, options, variables, progress)
        .reportTo(session.diagnostics());
  }

  /** Plans what {@code applied} has deferred, under the same lock. */
  public Plan planNextRound(Plan applied, Progress progress) {
    session.diagnostics().throwIfErrors();
    session.stop().throwIfRequested();
    State state = store.read();
    stored = state;
    return session
        .engine()
        .planNextRound(state, applied, variables, progress)
        .reportTo(session.diagnostics());
  }

  public static void requireWhole(Plan plan) {
    if (plan.errored()) {
      throw Diagnostic.error(
              "Cannot apply incomplete plan", "Planning failed, so this is only part of a plan.")
          .exception();
    }
  }

  /** Errors are in the session's diagnostics. Whatever was done is in the state. */
  public State apply(Plan plan, Progress progress) {
    requireWhole(plan);
    session.stop().throwIfRequested();
    return session
        .engine()
        .apply(plan, store.read(), variables, new StateWriter(store), progress)
        .reportTo(session.diagnostics());
  }

  /** The stored state as the plan of this operation found it, or else as it is now. */
  State stored() {
    return stored == null ? store.read() : stored;
  }

  public void importObject(ResourceInstance address, String id, Progress progress) {
    store.write(
        session
            .engine()
            .importObject(store.read(), address, id, variables, progress)
            .reportTo(session.diagnostics()));
  }

  Map<String, GivenValue> variables() {
    return variables;
  }
}
