package dev.tenon.client.internal.cli;

import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.render.ChangeCounts;
import dev.tenon.client.internal.render.ProgressEvent;
import dev.tenon.client.internal.state.State;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.util.List;
import java.util.function.Consumer;

/** For {@code -json-into}: text for a person, and the stream of JSON in a file. */
record TwinRunView(RunView text, RunView json) implements RunView {

  private void both(Consumer<RunView> show) {
    show.accept(text);
    show.accept(json);
  }

  @Override
  public Consumer<ProgressEvent> progress() {
    return text.progress().andThen(json.progress());
  }

  @Override
  public void plan(Plan plan) {
    both(view -> view.plan(plan));
  }

  @Override
  public void applied(ChangeCounts counts, PlanMode mode) {
    both(view -> view.applied(counts, mode));
  }

  @Override
  public void appliedRound(int round, ChangeCounts counts, int deferred) {
    both(view -> view.appliedRound(round, counts, deferred));
  }

  @Override
  public void outputs(State state) {
    both(view -> view.outputs(state));
  }

  @Override
  public void resuming(Plan plan) {
    both(view -> view.resuming(plan));
  }

  @Override
  public void advise(String advice) {
    text.advise(advice);
  }

  @Override
  public void say(String message) {
    both(view -> view.say(message));
  }

  @Override
  public void report(List<Diagnostic> diagnostics) {
    both(view -> view.report(diagnostics));
  }
}
