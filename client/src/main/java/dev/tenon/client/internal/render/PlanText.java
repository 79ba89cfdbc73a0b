package dev.tenon.client.internal.render;

import static java.util.stream.Collectors.joining;

import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.DeferredWork;
import dev.tenon.client.internal.plan.OutputChange;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.Reason;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.render.diff.Diffs;
import dev.tenon.proto.internal.text.Quoting;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A whole plan for people to review. Each change is printed as soon as it is laid out. */
public final class PlanText {
  /** How much is said of each change. */
  public enum Depth {
    DIFFS,
    /** A line for each, under its cause. */
    SUMMARY
  }

  private final Plan plan;
  private final List<ResourceChange> shown;
  private final List<OutputChange> outputs;
  private final ChangeNotes notes;
  private final Style style;

  PlanText(Plan plan, Style style) {
    this.plan = plan;
    shown = plan.changes().stream().filter(PlanText::isShown).toList();
    outputs = plan.outputs().stream().filter(output -> output.action() != Action.NO_OP).toList();
    notes = ChangeNotes.of(plan);
    this.style = style;
  }

  public static void print(Plan plan, Style style, PrintWriter out) {
    print(plan, Depth.DIFFS, style, out);
  }

  /**
   * Starts with an empty line, and ends after the counts, the changes to outputs and any advice.
   */
  public static void print(Plan plan, Depth depth, Style style, PrintWriter out) {
    PlanText text = new PlanText(plan, style);
    text.print(depth, out);
    noteOfUnread(plan).ifPresent(note -> text.paragraph(note, out));
    out.flush();
  }

  public static Optional<String> noteOfUnread(Plan plan) {
    return plan.unread() == 0
        ? Optional.empty()
        : Optional.of(
            "With -minimal-refresh, Tenon did not read %s, so this plan misses what has changed there."
                .formatted(plan.unread() == 1 ? "1 object" : plan.unread() + " objects"));
  }

  private void print(Depth depth, PrintWriter out) {
    boolean drifted = depth == Depth.DIFFS ? printDrift(out) : summariseDrift(out);
    if (isEmpty()) {
      if (plan.errored() || !drifted) {
        printNoChanges(out);
      }
      return;
    }
    if (drifted && depth == Depth.DIFFS) {
      out.print("\n" + style.rule() + "\n");
    }
    if (!shown.isEmpty()) {
      printChanges(depth, out);
    }
    printDeferred(out);
    if (!shown.isEmpty() || !plan.isComplete()) {
      out.print("\n" + counts().replace("Plan:", style.bold("Plan:")) + "\n");
    }
    if (depth == Depth.DIFFS) {
      printOutputs(out);
    } else if (!outputs.isEmpty()) {
      String names =
          outputs.stream().map(output -> DiffText.name(output.name())).collect(joining(", "));
      paragraph("Changes to Outputs: " + names, out);
    }
    if (shown.isEmpty() && !plan.errored() && plan.isComplete()) {
      paragraph(
          "You can apply this plan to save these new output values to the Tenon state, without"
              + " changing any real infrastructure.",
          out);
    }
    printAdvice(out);
  }

  boolean isEmpty() {
    return shown.isEmpty() && outputs.isEmpty() && plan.isComplete();
  }

  String counts() {
    return ChangeCounts.of(plan).planned(DeferredWork.count(plan.deferred()));
  }

  List<CauseTree.Branch> tree() {
    return CauseTree.of(shown, notes);
  }

  /** Says whether there was any to print. */
  boolean printDrift(PrintWriter out) {
    return (!isEmpty() || plan.mode() == PlanMode.REFRESH_ONLY) && notes.drift().print(style, out);
  }

  private boolean summariseDrift(PrintWriter out) {
    if (!printDrift(new PrintWriter(Writer.nullWriter()))) {
      return false;
    }
    if (plan.mode() != PlanMode.REFRESH_ONLY) {
      paragraph(
          "Changes made outside Tenon bear on this plan. It shows them without -summary.", out);
      return true;
    }
    out.print("\nTenon will record these changes in the state, and change no remote object:\n\n");
    plan.drift().forEach(found -> out.print(SummaryText.lineOfDrift(found, style) + "\n"));
    return true;
  }

  void printAdvice(PrintWriter out) {
    MoveSuggestions.print(plan, style, out);
  }

  /** Whether a change is worth telling of. */
  public static boolean isShown(ResourceChange change) {
    if (change.action() == Action.DELETE && !change.instance().isManaged()) {
      return false;
    }
    return change.action() != Action.NO_OP
        || change.moved()
        || change.importing() != null
        || change.reason() == Reason.LIFTS_PROTECTION;
  }

  private void printNoChanges(PrintWriter out) {
    if (plan.errored()) {
      out.print("\n" + style.bold(style.red("Planning failed.")));
      out.print(style.bold(" Tenon encountered an error while generating this plan.") + "\n\n");
      return;
    }
    if (plan.unread() > 0) {
      out.print(
          "\n"
              + style.bold(style.green("No changes."))
              + style.bold(" The state matches the configuration.")
              + "\n");
      return;
    }
    String verdict =
        switch (plan.mode()) {
          case NORMAL -> " Your infrastructure matches the configuration.";
          case REFRESH_ONLY -> " Your infrastructure still matches the configuration.";
          case DESTROY -> " No objects need to be destroyed.";
        };
    out.print("\n" + style.bold(style.green("No changes.")) + style.bold(verdict) + "\n");
    paragraph(
        switch (plan.mode()) {
          case NORMAL ->
              "Tenon found no differences between the real objects and the configuration, so no changes are needed.";
          case REFRESH_ONLY -> "Tenon found no differences between the real objects and the state.";
          case DESTROY ->
              "Either nothing has been created yet, or it has all been deleted already.";
        },
        out);
  }

  private void printChanges(Depth depth, PrintWriter out) {
    if (depth == Depth.DIFFS) {
      printLegend(shown.stream().map(ResourceChange::action).collect(Collectors.toSet()), out);
    }
    out.print(
        plan.errored()
            ? "\nTenon planned the following actions, but then encountered a problem:\n"
            : "\nTenon will perform the following actions:\n");
    if (depth == Depth.SUMMARY) {
      out.print("\n");
      tree().forEach(branch -> out.print(SummaryText.line(branch, style) + "\n"));
      return;
    }
    for (ResourceChange change : shown) {
      out.print("\n");
      printChange(change, out);
    }
  }

  void printChange(ResourceChange change, PrintWriter out) {
    ChangeText.printPlanned(change, notes, style, out);
  }

  void printDeferred(PrintWriter out) {
    if (!plan.isComplete()) {
      out.print("\nTenon will plan these in a later round:\n\n");
    }
    for (DeferredWork work : plan.deferred()) {
      out.print(
          "  "
              + style.bold("# " + Quoting.printable(work.address()))
              + " is deferred: "
              + Quoting.printable(work.deferral().why())
              + "\n");
    }
  }

  private void printLegend(Set<Action> used, PrintWriter out) {
    Map<Action, String> meanings = new LinkedHashMap<>();
    meanings.put(Action.CREATE, "create");
    meanings.put(Action.UPDATE, "update in-place (current -> planned)");
    meanings.put(Action.DELETE, "destroy");
    meanings.put(Action.DELETE_THEN_CREATE, "destroy and then create replacement");
    meanings.put(Action.CREATE_THEN_DELETE, "create replacement and then destroy");
    meanings.put(Action.FORGET_AND_CREATE, "create replacement and forget the old object");
    meanings.put(Action.READ, "read (data resources)");
    meanings.put(Action.FORGET, "forget");
    meanings.keySet().retainAll(used);
    if (!meanings.isEmpty()) {
      paragraph(
          "Tenon used the selected providers to generate the following execution plan. Resource"
              + " actions are indicated with the following symbols:",
          out);
    }
    meanings.forEach(
        (action, meaning) -> out.print(ChangeText.symbol(action, style) + " " + meaning + "\n"));
  }

  void printOutputs(PrintWriter out) {
    if (!outputs.isEmpty()) {
      out.print("\nChanges to Outputs:\n");
    }
    int width =
        plan.outputs().stream().mapToInt(o -> DiffText.name(o.name()).length()).max().orElse(0);
    DiffLines lines = new DiffLines(style, true);
    for (OutputChange output : outputs) {
      lines.append(ChangeText.symbol(output.action(), style) + " ");
      lines.padded(DiffText.name(output.name()), width).append(" = ");
      DiffText.write(Diffs.of(output), false, lines);
      lines.printTo(out);
    }
  }

  private void paragraph(String text, PrintWriter out) {
    out.print("\n" + style.wrap(text) + "\n");
  }
}
