package dev.tenon.client.internal.engine.planning;

import static java.util.stream.Collectors.joining;

import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.engine.instance.Pass;
import dev.tenon.client.internal.moves.Moves;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import java.util.HashSet;
import java.util.Set;

/** The errors and warnings that can be given only once every instance is known. */
record PlanReview(Planning planning, Set<ResourceInstance> configured) {
  void run(Moves moves) {
    Pass pass = planning.pass();
    Diagnostics diagnostics = pass.diagnostics();
    planning.resends().reportUnmatched(diagnostics);
    planning.options().replace().stream()
        .filter(instance -> !configured.contains(instance))
        .forEach(instance -> diagnostics.add(unmatchedReplace(instance)));
    if (planning.selection().isPartial()) {
      diagnostics.add(
          Diagnostic.warning(
              "Resource targeting is in effect",
              "With -target or -exclude, this plan may leave out changes that the configuration asks for."));
    } else if (planning.options().mode() == PlanMode.NORMAL) {
      Set<ModuleInstance> modules = new HashSet<>();
      pass.configuration()
          .modules()
          .keySet()
          .forEach(
              path ->
                  pass.evaluation().scopes(path).forEach(scope -> modules.add(scope.address())));
      diagnostics.addAll(moves.validate(configured, modules));
    }
  }

  private Diagnostic unmatchedReplace(ResourceInstance instance) {
    String others =
        configured.stream()
            .filter(one -> one.withKey(instance.key()).equals(instance))
            .sorted()
            .limit(20)
            .map(one -> "\n  -replace='" + one + "'")
            .collect(joining());
    return Diagnostic.warning(
        "Incompletely-matched force-replace resource instance",
        "-replace names "
            + instance
            + ", which is no instance in this plan, so it has no effect."
            + (others.isEmpty() ? "" : " Name one of these:" + others));
  }
}
