package dev.tenon.client.internal.engine;

import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.graph.Node;
import dev.tenon.client.internal.engine.instance.BlockInstances;
import dev.tenon.client.internal.engine.instance.Pass;
import dev.tenon.client.internal.hcl.Scope;
import dev.tenon.client.internal.state.State;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Diagnostics;

/** Evaluates a configuration over its state alone, for the console. */
final class Inspection {
  private Inspection() {}

  /**
   * What cannot be evaluated is unknown, with a warning, so that the rest can still be looked at.
   */
  static Scope of(Pass pass, State state, Diagnostics diagnostics) {
    for (Node node : pass.graph().order().sorted()) {
      try {
        visit(node, pass, state);
      } catch (DiagnosticException problem) {
        pass.diagnostics().addAll(problem.diagnostics());
      }
    }
    pass.diagnostics().list().forEach(found -> diagnostics.add(found.asWarning()));
    return pass.evaluation().root().scope();
  }

  private static void visit(Node node, Pass pass, State state) {
    if (node instanceof Node.OfResource resource) {
      ResourceBlock block = pass.configuration().resource(resource.address());
      if (block != null) {
        BlockInstances instances = new BlockInstances(pass, resource.address(), block);
        instances
            .scopes()
            .keySet()
            .forEach(
                instance ->
                    instances.set(
                        instance,
                        BlockInstances.asStored(pass, instance, state.current(instance))));
        instances.publish();
      }
    } else if (!(node instanceof Node.Check)) {
      pass.evaluation().visit(node);
    }
  }
}
