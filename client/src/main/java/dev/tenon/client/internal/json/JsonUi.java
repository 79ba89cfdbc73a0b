package dev.tenon.client.internal.json;

import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.DeferredWork;
import dev.tenon.client.internal.plan.Explanation;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.render.ChangeCounts;
import dev.tenon.client.internal.render.DiagnosticText;
import dev.tenon.client.internal.render.PlanText;
import dev.tenon.client.internal.render.ProgressEvent;
import dev.tenon.client.internal.state.StoredOutput;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * The machine-readable interface of {@code plan -json} and {@code apply -json}: a message a line.
 */
public final class JsonUi {
  private static final DateTimeFormatter TIMESTAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSXXX", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private final PrintWriter to;

  private JsonUi(PrintWriter to) {
    this.to = to;
  }

  /** Prints the version message, with which every stream begins. */
  public static JsonUi start(String version, PrintWriter to) {
    JsonUi ui = new JsonUi(to);
    ui.info(
        "version",
        "Tenon " + version,
        out -> {
          out.field("tenon").text(version);
          out.field("terraform").text(JsonOut.TERRAFORM_VERSION);
          out.field("tofu").text(JsonOut.TERRAFORM_VERSION);
          out.field("ui").text("1.2");
        });
    return ui;
  }

  public void log(String text) {
    info("log", text, out -> {});
  }

  public void diagnostics(List<Diagnostic> diagnostics) {
    for (Diagnostic diagnostic : DiagnosticText.sorted(diagnostics)) {
      message(
          diagnostic.isError() ? "error" : "warn",
          "diagnostic",
          (diagnostic.isError() ? "Error: " : "Warning: ") + diagnostic.summary(),
          out -> out.field("diagnostic").object(() -> DiagnosticJson.write(diagnostic, out)));
    }
  }

  /** A new tracker that reports here. */
  public Consumer<ProgressEvent> progress() {
    return event -> {
      String type = HookJson.type(event);
      if (!type.isEmpty()) {
        info(
            type,
            HookJson.message(event),
            out -> out.field("hook").object(() -> HookJson.write(event, out)));
      }
    };
  }

  /** The drift, the changes, their summary and the outputs that will change. */
  public void plan(Plan plan) {
    for (ResourceChange drift : plan.drift()) {
      change(
          "resource_drift",
          drift.instance() + ": Drift detected (" + action(drift) + ")",
          drift,
          Explanation.OWN);
    }
    changes(plan);
    ChangeCounts counts = ChangeCounts.of(plan);
    int deferred = DeferredWork.count(plan.deferred());
    PlanText.noteOfUnread(plan).ifPresent(this::log);
    summary(counts, deferred, "plan", counts.planned(deferred));
    if (!plan.outputs().isEmpty()) {
      outputs(
          PlanJson.outputs(plan, output -> true),
          (output, out) -> {
            out.field("sensitive").flag(output.sensitive());
            out.field("action").text(action(output.action()));
          });
    }
  }

  /** Only the changes, with which the apply of a saved plan begins. */
  public void changes(Plan plan) {
    for (ResourceChange change : plan.changes()) {
      if (PlanText.isShown(change)) {
        change(
            "planned_change",
            change.instance() + ": Plan to " + action(change),
            change,
            plan.explanationOf(change));
      }
    }
    for (DeferredWork work : plan.deferred()) {
      info(
          "deferred_change",
          work.toString(),
          out ->
              out.field("deferred")
                  .object(
                      () -> {
                        out.field("address").text(work.address());
                        DeferredJson.writeReason(work, out);
                      }));
    }
  }

  public void appliedRound(int round, ChangeCounts counts, int deferred) {
    summary(counts, deferred, "round", counts.appliedRound(round, deferred));
  }

  public void applied(ChangeCounts counts, PlanMode mode) {
    summary(counts, 0, mode == PlanMode.DESTROY ? "destroy" : "apply", counts.applied(mode));
  }

  /** The outputs after an apply, without the values of sensitive ones. */
  public void outputs(Map<String, StoredOutput> outputs) {
    outputs(outputs, (output, out) -> OutputJson.write(output, false, out));
  }

  private <T> void outputs(Map<String, T> outputs, BiConsumer<T, JsonOut> fields) {
    info(
        "outputs",
        "Outputs: " + outputs.size(),
        out ->
            out.field("outputs")
                .object(() -> out.members(outputs, one -> fields.accept(one, out))));
  }

  private void change(String type, String text, ResourceChange change, Explanation why) {
    info(type, text, out -> out.field("change").object(() -> writeChange(change, why, out)));
  }

  private static void writeChange(ResourceChange change, Explanation why, JsonOut out) {
    HookJson.writeAddress("resource", change.instance(), out);
    if (change.moved()) {
      HookJson.writeAddress("previous_resource", change.previous(), out);
    }
    out.field("action").text(action(change));
    out.optionalText(
        "reason",
        switch (change.reason()) {
          case NONE -> "";
          case REPLACE_BECAUSE_TAINTED -> "tainted";
          case REPLACE_BECAUSE_CANNOT_UPDATE -> "cannot_update";
          case REPLACE_BY_REQUEST -> "requested";
          case REPLACE_BY_TRIGGERS -> "replace_triggered_by";
          default -> JsonOut.lowerCase(change.reason());
        });
    ChangeJson.writeImporting(change, out);
    ChangeJson.write(why, out);
  }

  private static String action(ResourceChange change) {
    if (change.action() == Action.NO_OP && (change.moved() || change.importing() != null)) {
      return change.moved() ? "move" : "import";
    }
    return action(change.action());
  }

  private static String action(Action action) {
    return switch (action) {
      case NO_OP -> "noop";
      case DELETE_THEN_CREATE, CREATE_THEN_DELETE, FORGET_AND_CREATE -> "replace";
      case FORGET -> "remove";
      default -> JsonOut.lowerCase(action);
    };
  }

  private void summary(ChangeCounts counts, int deferred, String operation, String text) {
    info(
        "change_summary",
        text,
        out ->
            out.field("changes")
                .object(
                    () -> {
                      out.field("add").number(counts.added());
                      out.field("change").number(counts.changed());
                      out.field("import").number(counts.imported());
                      out.field("remove").number(counts.destroyed());
                      out.field("forget").number(counts.forgotten());
                      if (deferred > 0) {
                        out.field("deferred").number(deferred);
                      }
                      out.field("operation").text(operation);
                    }));
  }

  private void info(String type, String text, Consumer<JsonOut> fields) {
    message("info", type, text, fields);
  }

  synchronized void message(String level, String type, String text, Consumer<JsonOut> fields) {
    JsonOut.line(
        to,
        out -> {
          out.field("@level").text(level);
          out.field("@message").text(text);
          out.field("@module").text("tenon.ui");
          out.field("@timestamp").text(TIMESTAMP.format(Instant.now()));
          fields.accept(out);
          out.field("type").text(type);
        });
  }
}
