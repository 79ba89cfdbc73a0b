package dev.tenon.client.internal.engine;

import dev.tenon.client.internal.config.VariableBlock;
import dev.tenon.client.internal.config.variables.FinalValue;
import dev.tenon.client.internal.config.variables.GivenValue;
import dev.tenon.client.internal.engine.secrets.Concealment;
import dev.tenon.client.internal.engine.secrets.Secrets;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The root variables that a plan leaves out, and how an apply gets them all back. */
record PlanVariables(
    Map<String, VariableBlock> declared, Concealment concealment, Secrets secrets) {
  /** Those that are ephemeral, or that reach an unstored argument. */
  Set<String> withheld() {
    Set<String> names = new TreeSet<>(concealment.variables());
    declared.values().stream()
        .filter(VariableBlock::ephemeral)
        .forEach(variable -> names.add(variable.name()));
    return names;
  }

  /** Keeps what reaches an unstored argument out of every message. */
  void conceal(Map<String, GivenValue> given) {
    for (String name : concealment.variables()) {
      GivenValue value = given.get(name);
      if (value != null) {
        value.range().conceal();
        secrets.noticeUnstored(value.value());
      }
    }
  }

  /** The plan's own values, and for the rest those that are given now. */
  Map<String, GivenValue> toApply(
      Plan plan, Map<String, GivenValue> given, Diagnostics diagnostics) {
    Map<String, GivenValue> values = new HashMap<>(given);
    for (VariableBlock variable : declared.values()) {
      GivenValue now = given.get(variable.name());
      Value planned = plan.variables().get(variable.name());
      if (planned != null) {
        if (now != null && contradicts(now, planned, variable)) {
          diagnostics.add(
              Diagnostic.error(
                  "Mismatch between input and plan variable value",
                  "The plan was made with another value of the variable \""
                      + variable.name()
                      + "\". Leave the option out, or make a new plan."));
        }
        values.put(
            variable.name(), new GivenValue(planned, GivenValue.Origin.VAR_FLAG, variable.range()));
      } else if (now == null && plan.withheldVariables().contains(variable.name())) {
        diagnostics.add(
            Diagnostic.error(
                    "No value for required variable",
                    "The plan does not hold the variable \""
                        + variable.name()
                        + "\", which "
                        + (variable.ephemeral() ? "is ephemeral" : "reaches a no_store argument")
                        + ". Give it again, as when planning.")
                .at(variable.range()));
      }
    }
    diagnostics.throwIfErrors();
    return values;
  }

  /** Only an option is meant for this very run; files and the environment may have moved on. */
  private static boolean contradicts(GivenValue now, Value planned, VariableBlock variable) {
    boolean asked =
        now.origin() == GivenValue.Origin.VAR_FLAG
            || now.origin() == GivenValue.Origin.VAR_FILE_FLAG;
    return asked
        && !FinalValue.of(variable, now.value(), now.range())
            .equals(FinalValue.of(variable, planned, null));
  }
}
