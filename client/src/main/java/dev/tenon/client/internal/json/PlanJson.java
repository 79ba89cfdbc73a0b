package dev.tenon.client.internal.json;

import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.OutputChange;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.plan.Schemas;
import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.state.StoredOutput;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Type;
import java.io.PrintWriter;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What {@code show -json} prints for a saved plan. */
public final class PlanJson {
  private PlanJson() {}

  public static void print(
      Plan plan, Configuration configuration, Schemas schemas, PrintWriter to) {
    JsonOut.line(to, prepare(plan, configuration, schemas));
  }

  static Consumer<JsonOut> prepare(Plan plan, Configuration configuration, Schemas schemas) {
    State prior = withRemovedOutputs(plan);
    Consumer<JsonOut> priorState = StateJson.prepare(prior, schemas);
    return out -> {
      out.field("format_version").text("1.2");
      out.field("terraform_version").text(JsonOut.TERRAFORM_VERSION);
      out.optionalMap("variables", plan.variables(), value -> out.field("value").value(value));
      out.field("planned_values").object(() -> writePlannedValues(plan, out));
      writeChanges(plan, out);
      DeferredJson.write(plan, configuration, out);
      if (!prior.isEmpty()) {
        out.field("prior_state").object(() -> priorState.accept(out));
      }
      out.field("configuration")
          .object(() -> new ConfigurationJson(configuration, schemas, out).write());
      out.optionalObjects(
          "relevant_attributes",
          plan.relevantAttributes(),
          relevant -> {
            out.field("resource").text(relevant.resource().toString());
            ChangeJson.writePath(relevant.path(), out.field("attribute"));
          });
      CheckJson.write(plan.checks(), out);
      if (plan.unread() > 0) {
        out.field("unread_objects").number(plan.unread());
      }
      out.field("timestamp").text(plan.timestamp().truncatedTo(ChronoUnit.SECONDS).toString());
      out.field("errored").flag(plan.errored());
    };
  }

  /** Planning drops them from its state at once, but they are there until the apply. */
  private static State withRemovedOutputs(Plan plan) {
    Map<String, StoredOutput> outputs = new HashMap<>(plan.priorState().outputs());
    outputs(plan, output -> output.action() == Action.DELETE)
        .forEach(
            (name, gone) ->
                outputs.putIfAbsent(name, new StoredOutput(gone.before(), gone.sensitive())));
    return plan.priorState().withOutputs(outputs);
  }

  private static void writeChanges(Plan plan, JsonOut out) {
    Map<ObjectAddress, ResourceChange> drift = new HashMap<>();
    plan.drift().forEach(found -> drift.put(found.address(), found));
    out.optionalObjects(
        "resource_drift", plan.drift(), found -> ChangeJson.write(found, null, out));
    out.optionalObjects(
        "resource_changes",
        plan.changes().stream()
            .filter(change -> change.instance().isManaged() || change.action() != Action.DELETE)
            .toList(),
        change -> {
          ChangeJson.write(change, drift.get(change.address()), out);
          ChangeJson.write(plan.explanationOf(change), out);
        });
    out.optionalMap(
        "output_changes", outputs(plan, output -> true), output -> ChangeJson.write(output, out));
  }

  private static void writePlannedValues(Plan plan, JsonOut out) {
    out.optionalMap(
        "outputs",
        outputs(plan, output -> output.action() != Action.DELETE),
        output -> {
          out.field("sensitive").flag(Marks.holdsSecret(output.after()));
          if (output.after().isWhollyKnown()) {
            out.field("type").type(output.after().isNull() ? Type.DYNAMIC : output.after().type());
            out.field("value").value(output.after());
          }
        });
    ModuleTreeJson tree = new ModuleTreeJson(ModuleInstance.ROOT);
    for (ResourceChange change : plan.changes()) {
      if (change.action() != Action.DELETE
          && change.action() != Action.FORGET
          && !change.address().isDeposed()) {
        tree.add(
            change.address(),
            () ->
                ModuleTreeJson.writeObject(
                    change.instance(), change.provider(), change.schema(), change.after(), out));
      }
    }
    out.field("root_module").object(() -> tree.write(out));
  }

  static Map<String, OutputChange> outputs(Plan plan, Predicate<OutputChange> wanted) {
    return plan.outputs().stream()
        .filter(wanted)
        .collect(Collectors.toMap(OutputChange::name, output -> output));
  }
}
