package dev.tenon.client.internal.engine;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.engine.eval.Leaks;
import dev.tenon.client.internal.engine.eval.Phase;
import dev.tenon.client.internal.engine.graph.GraphBuilder;
import dev.tenon.client.internal.engine.graph.ReferenceGraph;
import dev.tenon.client.internal.engine.instance.Environment;
import dev.tenon.client.internal.engine.instance.Pass;
import dev.tenon.client.internal.engine.secrets.Concealment;
import dev.tenon.client.internal.engine.validating.StructureCheck;
import dev.tenon.client.internal.engine.validating.Validation;
import dev.tenon.client.internal.functions.FunctionContext;
import dev.tenon.client.internal.plan.Progress;
import dev.tenon.client.internal.state.StoredObject;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** All that is found out about a configuration before any value is known. */
final class Analysis {
  private final Environment environment;
  private final Concealment concealment;
  private final ReferenceGraph graph;
  private final Diagnostics found = new Diagnostics();

  Analysis(
      Environment environment, Concealment concealment, Map<ObjectAddress, StoredObject> stored) {
    this.environment = environment;
    this.concealment = concealment;
    Map<ConfigResource, Set<ProviderAddress>> providers = new LinkedHashMap<>();
    stored.forEach(
        (address, object) ->
            providers
                .computeIfAbsent(address.instance().config(), any -> new HashSet<>())
                .add(object.provider()));
    graph =
        new GraphBuilder(environment.configuration(), environment.schemas(), found)
            .build(providers);
  }

  ReferenceGraph graph() {
    return graph;
  }

  /** Reports bad references and cycles, which rule out any use of the graph. */
  ReferenceGraph soundGraph(Diagnostics diagnostics) {
    diagnostics.addAll(found.list());
    diagnostics.throwIfErrors();
    return graph;
  }

  /**
   * Checks structure, and where unstored values end up. Each block is also evaluated if {@code
   * thoroughly}, or if there is an error already, so that all errors are reported together.
   */
  void check(boolean thoroughly, Diagnostics diagnostics) {
    new StructureCheck(environment.schemas(), found).check(environment.configuration());
    diagnostics.addAll(found.list());
    if (thoroughly || diagnostics.hasErrors()) {
      List<Diagnostic> evaluated = walk(Phase.VALIDATE);
      evaluated.stream()
          .filter(
              one -> (thoroughly || one.isError()) && !Leaks.isLeak(one) && !repeatsAnError(one))
          .forEach(diagnostics::add);
    }
    if (concealment.isUsed()) {
      walk(Phase.TRACE).stream().filter(Leaks::isLeak).forEach(diagnostics::add);
    }
  }

  private List<Diagnostic> walk(Phase phase) {
    Diagnostics walked = new Diagnostics();
    new Validation(
            new Pass(
                environment,
                graph,
                phase,
                FunctionContext.forValidate(environment.directory()),
                Map.of(),
                Progress.SILENT,
                walked))
        .run();
    return walked.list();
  }

  /** Evaluation trips over a bad reference or argument again, in other words. */
  private boolean repeatsAnError(Diagnostic later) {
    SourceRange range = later.range();
    return range != null
        && found.hasErrors()
        && found.list().stream()
            .filter(Diagnostic::isError)
            .map(Diagnostic::range)
            .anyMatch(
                known ->
                    known != null
                        && known.file().equals(range.file())
                        && known.start() < range.end()
                        && range.start() < known.end());
  }
}
