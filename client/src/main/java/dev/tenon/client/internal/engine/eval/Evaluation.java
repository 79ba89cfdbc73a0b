package dev.tenon.client.internal.engine.eval;

import static java.util.Objects.requireNonNull;

import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.ModuleConfig;
import dev.tenon.client.internal.config.OutputBlock;
import dev.tenon.client.internal.config.Repetition;
import dev.tenon.client.internal.config.VariableBlock;
import dev.tenon.client.internal.config.variables.FinalValue;
import dev.tenon.client.internal.config.variables.GivenValue;
import dev.tenon.client.internal.engine.graph.Node;
import dev.tenon.client.internal.engine.schedule.Scheduler;
import dev.tenon.client.internal.hcl.Evaluator;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Mark;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One pass over a configuration: the instances of its modules, and all values but resources'. */
public final class Evaluation {
  private final Configuration configuration;
  private final Phase phase;
  private final Surroundings surroundings;
  private final Map<String, GivenValue> given;
  private final Diagnostics diagnostics;
  private final Repetitions repetitions;
  private final Conditions conditions;
  private final ModuleScope root;
  private final boolean usesNoStore;
  private final Map<ModulePath, List<ModuleScope>> scopes = new HashMap<>();

  public Evaluation(
      Configuration configuration,
      Phase phase,
      Surroundings surroundings,
      Map<String, GivenValue> given,
      Diagnostics diagnostics) {
    this.configuration = configuration;
    this.phase = phase;
    this.surroundings = surroundings;
    this.given = given;
    this.diagnostics = diagnostics;
    usesNoStore =
        configuration.modules().values().stream()
            .flatMap(module -> module.resources().values().stream())
            .anyMatch(block -> !block.lifecycle().noStore().isEmpty());
    repetitions = new Repetitions(phase);
    conditions = new Conditions(configuration, phase, diagnostics);
    root = new ModuleScope(this, configuration.root(), ModuleInstance.ROOT, null, Multiplicity.ONE);
    scopes.put(ModulePath.ROOT, List.of(root));
  }

  public Phase phase() {
    return phase;
  }

  boolean usesNoStore() {
    return usesNoStore;
  }

  public Surroundings surroundings() {
    return surroundings;
  }

  public Repetitions repetitions() {
    return repetitions;
  }

  public Conditions conditions() {
    return conditions;
  }

  public ModuleScope root() {
    return root;
  }

  /** The instances of a module, once its start has been visited. */
  public List<ModuleScope> scopes(ModulePath module) {
    return scopes.getOrDefault(module, List.of());
  }

  /** For an object whose module may be gone: it has a key and a folder, and no other values. */
  public InstanceScope detached(ResourceInstance instance) {
    ModulePath path = instance.module().path();
    while (configuration.module(path) == null) {
      path = path.parent();
    }
    ModuleConfig module = requireNonNull(configuration.module(path));
    return new ModuleScope(this, module, instance.module(), null, Multiplicity.ONE)
        .scope(Each.of(instance.key()));
  }

  /** The root module's outputs that have been evaluated. Sensitive ones are marked as a whole. */
  public Map<String, Value> outputs() {
    return Collections.unmodifiableMap(root.outputs);
  }

  /** Evaluates a node that is no resource, in each instance of its module. */
  public void visit(Node node) {
    boolean inCaller = node instanceof Node.ModuleStart || node instanceof Node.ModuleEnd;
    if (inCaller && node.module().isRoot()) {
      return;
    }
    conditions.reach(node);
    boolean failed = false;
    for (ModuleScope scope : scopes(inCaller ? node.module().parent() : node.module())) {
      try {
        visit(node, scope);
      } catch (DiagnosticException problem) {
        scope.multiplicity().report(problem.diagnostics(), diagnostics);
        failed = true;
      }
    }
    // While validating, the value stays unknown and the errors beyond it are found too.
    if (failed && !phase.isAbstract()) {
      throw Scheduler.alreadyReported();
    }
  }

  private void visit(Node node, ModuleScope scope) {
    ModuleConfig module = scope.config();
    if (node instanceof Node.Variable variable) {
      variable(requireNonNull(module.variables().get(variable.name())), node, scope);
    } else if (node instanceof Node.Local local) {
      Expression expression = requireNonNull(module.locals().get(local.name())).expression();
      scope.locals.put(local.name(), Evaluator.evaluate(expression, scope.scope()));
    } else if (node instanceof Node.Output output) {
      output(requireNonNull(module.outputs().get(output.name())), node, scope);
    } else if (node instanceof Node.Check check) {
      conditions.check(
          node,
          scope.address().prefix() + "check." + check.name(),
          Conditions.Kind.ASSERTION,
          requireNonNull(module.checks().get(check.name())).assertions(),
          scope.scope());
    } else if (node instanceof Node.ModuleStart) {
      start(node.module(), scope);
    } else if (node instanceof Node.ModuleEnd) {
      ModuleScope.Call call = scope.calls.get(node.module().call());
      if (call != null) {
        call.finished = true;
      }
    }
  }

  private void start(ModulePath path, ModuleScope parent) {
    Repetition repetition = requireNonNull(configuration.call(path)).repetition();
    Instances instances =
        instances(repetition, parent, parent.address().prefix() + "module." + path.call());
    ModuleScope.Call call = new ModuleScope.Call(instances);
    parent.calls.put(path.call(), call);
    Multiplicity multiplicity =
        phase == Phase.VALIDATE ? parent.multiplicity().times(instances) : Multiplicity.ONE;
    for (Each each : toEvaluate(instances)) {
      InstanceKey key = phase.isAbstract() ? InstanceKey.NONE : each.key();
      ModuleScope child =
          new ModuleScope(
              this,
              requireNonNull(configuration.module(path)),
              parent.address().child(path.call(), key),
              parent.scope(each),
              multiplicity);
      call.scopes.put(key, child);
      scopes.computeIfAbsent(path, any -> new ArrayList<>()).add(child);
    }
  }

  /** While validating, a failure is reported and leaves the instances unknown. */
  public Instances instances(Repetition repetition, ModuleScope module, Object block) {
    try {
      return repetitions.evaluate(repetition, module.scope(), block);
    } catch (DiagnosticException problem) {
      if (!phase.isAbstract()) {
        throw problem;
      }
      module.multiplicity().report(problem.diagnostics(), diagnostics);
      return phase == Phase.TRACE
          ? Repetitions.madeUp(repetition)
          : new Instances(repetition, List.of(), false);
    }
  }

  /** Every instance or, while validating, one that stands for them all. */
  public List<Each> toEvaluate(Instances instances) {
    if (!phase.isAbstract() || (instances.known() && instances.all().isEmpty())) {
      return instances.all();
    }
    return List.of(
        phase == Phase.TRACE ? instances.all().get(0) : Each.any(instances.repetition()));
  }

  private void variable(VariableBlock variable, Node node, ModuleScope scope) {
    InstanceScope caller = scope.caller();
    Value value = caller == null ? rootValue(variable) : argumentValue(variable, node, caller);
    scope.variables.put(variable.name(), value);
    if (!variable.validations().isEmpty()) {
      conditions.check(
          node,
          scope.address().prefix() + "var." + variable.name(),
          Conditions.Kind.VALIDATION,
          variable.validations(),
          scope.scope());
    }
  }

  private Value rootValue(VariableBlock variable) {
    GivenValue value = given.get(variable.name());
    if (phase.isAbstract() || (phase.isLenient() && value == null && variable.required())) {
      return FinalValue.unknown(variable);
    }
    return value == null
        ? FinalValue.of(variable, null, null)
        : FinalValue.of(variable, value.value(), value.range());
  }

  private Value argumentValue(VariableBlock variable, Node node, InstanceScope caller) {
    Expression argument =
        requireNonNull(configuration.call(node.module())).arguments().get(variable.name());
    Value value =
        argument == null
            ? FinalValue.of(variable, null, null)
            : FinalValue.of(variable, Evaluator.evaluate(argument, caller), argument.range());
    // A module is validated for any input, so a count in it that uses one is not yet known.
    return phase == Phase.VALIDATE ? FinalValue.unknown(variable) : value;
  }

  private void output(OutputBlock output, Node node, ModuleScope scope) {
    String address = scope.address().prefix() + "output." + output.name();
    conditions.check(
        node, address, Conditions.Kind.OUTPUT_PRECONDITION, output.preconditions(), scope.scope());
    Value value = Evaluator.evaluate(output.value(), scope.scope());
    Set<Mark> marks = Marks.all(value);
    boolean isRoot = scope.address().isRoot();
    if (isRoot) {
      Leaks.refuseUnstored(marks, address, output.value().range());
    }
    if (marks.contains(Mark.EPHEMERAL) && !output.ephemeral()) {
      String advice =
          isRoot
              ? "A root module's outputs are stored, so they cannot."
              : "Declare it with ephemeral = true.";
      throw Diagnostic.error(
              "Output does not allow ephemeral value",
              "The output \"" + output.name() + "\" holds an ephemeral value. " + advice)
          .at(output.range())
          .exception();
    }
    // At apply the work is done, and an error would only lose the output.
    if (isRoot && marks.contains(Mark.SENSITIVE) && !output.sensitive() && !phase.isApplying()) {
      throw Diagnostic.error(
              "Output refers to sensitive values",
              "The output \""
                  + output.name()
                  + "\" holds a sensitive value. To confirm that it should, declare it with sensitive = true.")
          .at(output.range())
          .exception();
    }
    boolean sensitive = output.sensitive() || (isRoot && marks.contains(Mark.SENSITIVE));
    value = isRoot ? Marks.strip(value) : value;
    value = sensitive ? value.mark(Mark.SENSITIVE) : value;
    scope.outputs.put(output.name(), output.ephemeral() ? value.mark(Mark.EPHEMERAL) : value);
  }
}
