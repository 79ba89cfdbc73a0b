package dev.tenon.client;

import dev.tenon.client.internal.engine.planning.OutlivedProtection;
import dev.tenon.client.internal.json.PlanJson;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.plan.file.SavedPlan;
import dev.tenon.client.internal.render.PlanText;
import dev.tenon.client.internal.render.ProgressTracker;
import dev.tenon.client.internal.render.Secrecy;
import dev.tenon.client.internal.render.Style;
import dev.tenon.client.internal.session.Operation;
import dev.tenon.client.internal.session.SavedPlans;
import dev.tenon.client.internal.session.Session;
import dev.tenon.client.internal.workdir.Failures;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.value.Value;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * A plan for a {@link Directory}. Nothing has changed yet, and no other run can change the state
 * until this is closed. One thread at a time may use it.
 */
public final class DirectoryPlan implements AutoCloseable {
  /** What a plan does to one object. Later releases may add more. */
  public enum Action {
    /** Makes a new object. */
    CREATE,
    /** Reads a data source during the apply. */
    READ,
    /** Changes the object in place. */
    UPDATE,
    /** Destroys the object and makes another, in either order. */
    REPLACE,
    /** Destroys the object. */
    DELETE,
    /** Drops the object from the state and leaves it in place. */
    FORGET
  }

  private final DirectoryRun run;
  private final Operation operation;
  private final boolean isFromFile;
  private Plan plan;
  private boolean isFirstRound = true;
  private boolean isSpent;
  private boolean mayGoOn;

  private DirectoryPlan(DirectoryRun run, Operation operation, Plan plan, boolean isFromFile) {
    this.run = run;
    this.operation = operation;
    this.plan = plan;
    this.isFromFile = isFromFile;
  }

  static DirectoryPlan make(DirectorySettings settings, PlanMode mode) {
    DirectoryRun run = new DirectoryRun(settings);
    return holding(
        run,
        session -> {
          Operation operation = Operation.begin(session, settings.access()).lock(run::line);
          try (ProgressTracker tracker = run.tracker()) {
            Plan plan = operation.plan(settings.planOptions(mode), tracker);
            return new DirectoryPlan(run, operation, plan, false);
          }
        });
  }

  static DirectoryPlan open(DirectorySettings settings, Path file) {
    DirectoryRun run = new DirectoryRun(settings);
    return holding(
        run,
        session -> {
          SavedPlan saved = SavedPlan.read(file, session.backendContext().codec());
          Plan plan = SavedPlans.openToApply(session, saved);
          Operation.requireWhole(plan);
          OutlivedProtection.check(plan, session.configuration(), settings.enforcesProtection)
              .ifPresent(session.diagnostics()::add);
          if (!SavedPlans.honours(plan.options(), settings.planOptions(PlanMode.NORMAL))) {
            throw Diagnostic.error(
                    "Targets differ from the saved plan",
                    "A saved plan is applied as it was made, and this one was made with other targets or exclusions than the directory has.")
                .exception();
          }
          Operation operation = Operation.resume(session, settings.access()).lock(run::line);
          SavedPlans.requireSameState(saved, plan, operation);
          return new DirectoryPlan(run, operation, plan, true);
        });
  }

  private static DirectoryPlan holding(DirectoryRun run, DirectoryRun.Work<DirectoryPlan> work) {
    try {
      return run.call(work);
    } catch (RuntimeException | Error failure) {
      run.close();
      throw failure;
    }
  }

  /**
   * Whether there is anything to apply. Moves, imports, outputs and deferred work count too.
   *
   * @return what {@code plan -detailed-exitcode} reports as 2
   */
  public boolean hasChanges() {
    return plan.hasChanges();
  }

  /**
   * What happens to each object that does not stay as it is.
   *
   * @return the actions by address, such as {@code module.net.aws_subnet.main[0]}, in order
   */
  public Map<String, Action> actions() {
    Map<String, Action> actions = new LinkedHashMap<>();
    for (ResourceChange change : plan.changes()) {
      actionOf(change).ifPresent(action -> actions.put(change.address().toString(), action));
    }
    return Collections.unmodifiableMap(actions);
  }

  /**
   * What this round leaves to a later one. It is empty without {@link Directory#withDeferral()}.
   *
   * @return by address, in order, why each waits
   */
  public Map<String, String> deferred() {
    Map<String, String> reasons = new LinkedHashMap<>();
    plan.deferred().forEach(work -> reasons.put(work.address(), work.deferral().why()));
    return Collections.unmodifiableMap(reasons);
  }

  private static Optional<Action> actionOf(ResourceChange change) {
    return Optional.ofNullable(
        switch (change.action()) {
          case NO_OP -> null;
          case CREATE -> Action.CREATE;
          case READ -> Action.READ;
          case UPDATE -> Action.UPDATE;
          case DELETE_THEN_CREATE, CREATE_THEN_DELETE, FORGET_AND_CREATE -> Action.REPLACE;
          case DELETE -> Action.DELETE;
          case FORGET -> Action.FORGET;
        });
  }

  /**
   * The warnings so far.
   *
   * @return an unmodifiable list
   */
  public List<Problem> warnings() {
    return run.problems().stream().filter(problem -> !problem.isError()).toList();
  }

  /**
   * The plan for a person to review, with sensitive values hidden.
   *
   * @return what {@code tenon plan -no-color} prints
   */
  public String render() {
    return printed((session, out) -> PlanText.print(Secrecy.KEPT.of(plan), Style.PLAIN, out));
  }

  /**
   * The plan for a program, such as a policy checker. It holds sensitive values.
   *
   * @return what {@code tenon show -json} prints of a saved plan
   */
  public String toJson() {
    return printed(
        (session, out) ->
            PlanJson.print(plan, session.configuration(), session.engine().schemas(), out));
  }

  /**
   * Writes the file that {@code tenon plan -out} writes, for {@link Directory#openPlan} or {@code
   * tenon apply}. Like a state, it holds sensitive values.
   *
   * @param file is replaced if it exists
   * @throws IllegalStateException if the plan is applied or closed, was opened from a file, or is
   *     that of a later round
   */
  public void save(Path file) {
    requireUnspent();
    if (isFromFile || !isFirstRound) {
      throw new IllegalStateException(
          "Only a plan as plan() or planDestroy() gave it can be saved");
    }
    // An error among the session's would fail the apply that may still follow.
    List<Diagnostic> errors =
        run.call(
            session -> {
              try {
                SavedPlans.save(session, operation, plan, file.toAbsolutePath());
                return List.of();
              } catch (RuntimeException failure) {
                return Failures.explain(failure);
              }
            });
    if (!errors.isEmpty()) {
      throw new TenonException(errors);
    }
  }

  private String printed(BiConsumer<Session, PrintWriter> printer) {
    requireUnspent();
    return run.call(
        session -> {
          StringWriter text = new StringWriter();
          printer.accept(session, new PrintWriter(text));
          return text.toString();
        });
  }

  /**
   * Makes the changes. If it fails, or the thread is interrupted, the state holds what was done.
   *
   * @return the root module's outputs, with the sensitive ones marked
   * @throws IllegalStateException if the plan has been applied or closed
   */
  public Map<String, Value> apply() {
    requireUnspent();
    isSpent = true;
    try (ProgressTracker tracker = run.tracker()) {
      Map<String, Value> outputs =
          run.call(session -> Directory.outputsOf(operation.apply(plan, tracker)));
      mayGoOn = true;
      return outputs;
    }
  }

  /**
   * After {@link #apply()}, plans the work that was deferred, under the same lock. This object then
   * describes and applies that plan.
   *
   * @return false if nothing was deferred
   * @throws IllegalStateException unless the plan has been applied without an error, and is not
   *     closed; or if it defers work and was opened from a file, after which a new plan is needed
   */
  public boolean nextRound() {
    if (!mayGoOn) {
      throw new IllegalStateException("The next round comes only after a successful apply");
    }
    if (plan.isComplete()) {
      return false;
    }
    if (isFromFile) {
      throw new IllegalStateException("A saved plan has one round: make a new plan for the rest");
    }
    isFirstRound = false;
    mayGoOn = false;
    try (ProgressTracker tracker = run.tracker()) {
      plan = run.call(session -> operation.planNextRound(plan, tracker));
    }
    isSpent = false;
    return true;
  }

  private void requireUnspent() {
    if (isSpent) {
      throw new IllegalStateException("This plan has been applied or closed");
    }
  }

  /** Releases the state's lock and ends the providers. */
  @Override
  public void close() {
    isSpent = true;
    mayGoOn = false;
    run.close();
  }
}
