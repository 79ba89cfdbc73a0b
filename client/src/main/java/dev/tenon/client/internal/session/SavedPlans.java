package dev.tenon.client.internal.session;

import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.config.Sources;
import dev.tenon.client.internal.config.StaticInputs;
import dev.tenon.client.internal.config.load.ConfigurationLoader;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.PlanOptions;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.plan.file.SavedPlan;
import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.state.StateCodec;
import dev.tenon.client.internal.state.StateDigest;
import dev.tenon.client.internal.state.StatePaths;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.text.Quoting;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes plans to files, and reads them back only where they still fit. */
public final class SavedPlans {
  private static final String WORKSPACE = "workspace";
  private static final String PROVIDERS = "providers";

  private static final String REMOTE_STATE = "remote-state";
  private static final String WHOLE_STATE = "state-digest";
  private static final String SHOWN_STATE = "shown-state-digest";

  private SavedPlans() {}

  public static void save(Session session, Operation operation, Plan plan, Path file) {
    boolean isWhole = !session.configuration().usesNoStore();
    Map<String, String> notes =
        Map.of(
            WORKSPACE,
            session.workspace(),
            PROVIDERS,
            providers(session),
            REMOTE_STATE,
            remoteState(session),
            isWhole ? WHOLE_STATE : SHOWN_STATE,
            digest(operation.stored(), plan, isWhole));
    StateCodec codec = session.backendContext().codec();
    session.engine().planFiles().save(plan, operation.variables(), file, notes, codec);
    if (codec.protects(StateCodec.Kind.STATE) && !codec.protects(StateCodec.Kind.PLAN)) {
      session
          .diagnostics()
          .add(
              Diagnostic.warning(
                  "The saved plan is not encrypted",
                  "It holds a copy of the state, and the variables. A plan block beside the state block of the encryption settings protects it."));
    }
  }

  /** The state may still hold a value that is now in no_store, which a plan must not even hash. */
  private static String digest(State stored, Plan plan, boolean isWhole) {
    if (isWhole) {
      return StateDigest.of(stored);
    }
    Map<ObjectAddress, ObjectAddress> moves = new HashMap<>();
    Stream.concat(plan.changes().stream(), plan.drift().stream())
        .filter(ResourceChange::moved)
        .forEach(
            change ->
                moves.put(
                    new ObjectAddress(change.previous(), change.address().deposedKey()),
                    change.address()));
    return StateDigest.ofShown(stored, plan.priorState(), moves);
  }

  /** Two states can share a lineage and a serial. A plan of format 1 knows only those. */
  public static void requireSameState(SavedPlan saved, Plan plan, Operation operation) {
    boolean isWhole = saved.notes().containsKey(WHOLE_STATE);
    String planned = saved.notes().get(isWhole ? WHOLE_STATE : SHOWN_STATE);
    if (planned != null && !planned.equals(digest(operation.stored(), plan, isWhole))) {
      throw Diagnostic.error(
              "Saved plan is stale",
              "The state has been changed, or replaced, since this plan was made. Make a new plan.")
          .exception();
    }
  }

  /** Gives the session the plan's own configuration, and returns the plan for showing. */
  public static Plan open(Session session, SavedPlan saved) {
    adopt(session, saved, session.loader().reading(saved.sources()).trustingCalls());
    return session.engine().planFiles().open(saved);
  }

  /**
   * Like {@link #open}, for the workspace and the provider versions that the plan was made with.
   */
  public static Plan openToApply(Session session, SavedPlan saved) {
    String workspace = saved.notes().getOrDefault(WORKSPACE, "");
    if (!workspace.equals(session.workspace())) {
      throw Diagnostic.error(
              "Saved plan is for another workspace",
              "It was made in the workspace %s, but %s is selected."
                  .formatted(Quoting.quote(workspace), Quoting.quote(session.workspace())))
          .exception();
    }
    String providers = saved.notes().getOrDefault(PROVIDERS, "");
    if (!providers.equals(providers(session))) {
      throw Diagnostic.error(
              "Inconsistent dependency lock file",
              "The plan was made with the providers [%s], but the lock file selects [%s]. Make a new plan."
                  .formatted(providers, providers(session)))
          .exception();
    }
    adopt(
        session,
        saved,
        session.loader().reading(saved.sourcesToApply(Sources.in(session.place().directory()))));
    Plan plan =
        session
            .engine()
            .planFiles()
            .openToApply(
                saved,
                session
                    .variables()
                    .given(session.configuration().root().variables(), new Diagnostics()));
    // Any other state is told apart by its lineage, whatever address leads to it.
    if (plan.priorState().lineage().isEmpty()) {
      requireSameBackend(session, saved);
    }
    if (!plan.options().targets().isEmpty() || !plan.options().excludes().isEmpty()) {
      session
          .diagnostics()
          .add(
              Diagnostic.warning(
                  "Applied changes may be incomplete",
                  "This plan was made with -target or -exclude. \"tenon plan\" shows what is left."));
    }
    return plan;
  }

  /** Pipelines repeat a plan's options at apply. One that the plan lacks cannot be honoured. */
  public static boolean honours(PlanOptions saved, PlanOptions asked) {
    return (asked.mode() == PlanMode.NORMAL || asked.mode() == saved.mode())
        && (asked.targets().isEmpty()
            || Set.copyOf(asked.targets()).equals(Set.copyOf(saved.targets())))
        && saved.excludes().containsAll(asked.excludes())
        && saved.replace().containsAll(asked.replace())
        && saved.resend().containsAll(asked.resend());
  }

  private static void requireSameBackend(Session session, SavedPlan saved) {
    String planned = saved.notes().getOrDefault(REMOTE_STATE, "");
    String current = remoteState(session);
    if (!planned.equals(current)) {
      throw Diagnostic.error(
              "Saved plan is for another backend",
              "It was made for %s, but this directory is now set up for %s."
                  .formatted(planned, current))
          .exception();
    }
  }

  /** A local path is left out, as a plan may be applied in a copy of its directory. */
  private static String remoteState(Session session) {
    return session.backend().type().equals("local")
        ? "a local state"
        : session.store(StatePaths.DEFAULT).location();
  }

  private static void adopt(Session session, SavedPlan saved, ConfigurationLoader loader) {
    StaticInputs inputs =
        (variable, declared) ->
            saved.variables().containsKey(variable.name())
                ? saved.variables().get(variable.name())
                : session.variables().valueOf(variable, declared);
    // Its warnings were shown when the plan was made.
    session.load(
        loader
            .locating((path, call) -> saved.moduleDirectory(path))
            .inWorkspace(saved.notes().getOrDefault(WORKSPACE, session.workspace()))
            .withVariables(inputs),
        new Diagnostics());
  }

  private static String providers(Session session) {
    return session.installed().versions().entrySet().stream()
        .map(provider -> provider.getKey().shortName() + " " + provider.getValue())
        .sorted()
        .collect(Collectors.joining(", "));
  }
}
