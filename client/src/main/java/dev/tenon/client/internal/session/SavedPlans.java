package dev.tenon.client.internal.session;

import dev.tenon.client.internal.config.Sources;
import dev.tenon.client.internal.config.StaticInputs;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.file.SavedPlan;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.values.Quoting;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes plans to files, and reads them back only where they still fit. */
public final class SavedPlans {
  private static final String WORKSPACE = "workspace";
  private static final String PROVIDERS = "providers";

  private SavedPlans() {}

  public static void save(Session session, Plan plan, Path file) {
    session
        .engine()
        .save(plan, file, Map.of(WORKSPACE, session.workspace(), PROVIDERS, providers(session)));
  }

  /** Gives the session the plan's own configuration, and returns the plan for showing. */
  public static Plan open(Session session, SavedPlan saved) {
    adopt(session, saved, saved.sources());
    return session.engine().open(saved);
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
    adopt(session, saved, saved.sourcesToApply(Sources.in(session.place().directory())));
    return session.engine().openToApply(saved);
  }

  private static void adopt(Session session, SavedPlan saved, Sources sources) {
    StaticInputs inputs =
        (variable, declared) ->
            saved.variables().containsKey(variable.name())
                ? saved.variables().get(variable.name())
                : session.variables().valueOf(variable, declared);
    // Its warnings were shown when the plan was made.
    session.load(
        session
            .loader()
            .reading(sources)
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
