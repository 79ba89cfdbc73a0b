package dev.tenon.client.internal.engine.planning;

import dev.tenon.client.internal.engine.instance.Pass;
import dev.tenon.client.internal.moves.Removals;
import dev.tenon.client.internal.plan.PlanOptions;

/** What the parts of the planner share. */
record Planning(
    Pass pass,
    PlanOptions options,
    Draft draft,
    Selection selection,
    Removals removals,
    Resends resends) {
  Refresher refresher() {
    return new Refresher(pass, draft, options);
  }
}
