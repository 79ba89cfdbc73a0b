package dev.tenon.client.internal.cli;

import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.render.ChangeCounts;
import dev.tenon.client.internal.render.ProgressEvent;
import dev.tenon.client.internal.render.ProgressTracker;
import dev.tenon.client.internal.state.State;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.util.List;
import java.util.function.Consumer;

/** Shows a plan or an apply, to a person or as a stream of JSON. */
interface RunView {
  static RunView of(Invocation invocation) {
    RunView text = new TextRunView(invocation);
    return invocation
        .json()
        .<RunView>map(JsonRunView::new)
        .map(json -> invocation.printsText() ? new TwinRunView(text, json) : json)
        .orElse(text);
  }

  Consumer<ProgressEvent> progress();

  default ProgressTracker tracker() {
    return new ProgressTracker(progress());
  }

  void plan(Plan plan);

  void applied(ChangeCounts counts, PlanMode mode);

  /** In place of {@link #applied}, while work is left. */
  void appliedRound(int round, ChangeCounts counts, int deferred);

  void outputs(State state);

  /** A saved plan is about to be applied. */
  default void resuming(Plan plan) {}

  /** A hint for a person, which a program is not given. */
  default void advise(String text) {}

  void say(String text);

  void report(List<Diagnostic> diagnostics);
}
