package dev.tenon.client.internal.cli;

import dev.tenon.client.internal.json.PlanJson;
import dev.tenon.client.internal.json.StateJson;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.file.SavedPlan;
import dev.tenon.client.internal.render.PlanMarkdown;
import dev.tenon.client.internal.render.StateText;
import dev.tenon.client.internal.session.SavedPlans;
import dev.tenon.client.internal.session.Session;
import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.state.StateCodec;
import dev.tenon.client.internal.state.StatePaths;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

final class ShowCommand implements Command {
  private static final Flag LATEST_STATE =
      Flag.toggle("state", "Show the current state, as is the default.");
  private static final Flag PLAN = Flag.value("plan", "FILE", "Show this saved plan.");

  private static final Flag MARKDOWN =
      Flag.toggle("markdown", "Print a saved plan as a comment for a pull request.");

  @Override
  public Syntax syntax() {
    return Syntax.of(
            "Show the current state, a state file or a saved plan.",
            Flags.JSON,
            Flags.JSON_INTO,
            Flags.SUMMARY,
            MARKDOWN,
            LATEST_STATE,
            PLAN,
            Flags.VAR,
            Flags.VAR_FILE,
            Flags.SHOW_SENSITIVE,
            Flag.refused("config", "\"show -json PLAN\" includes the configuration."),
            Flag.refused("module", "\"show -json PLAN\" includes the configuration."))
        .operands("[FILE]", 0, 1);
  }

  @Override
  public int run(CommandArguments arguments, Invocation invocation) {
    arguments.requireAtMostOneOn(Flags.SUMMARY, MARKDOWN, Flags.JSON);
    arguments.requireAtMostOneOn(MARKDOWN, Flags.SHOW_SENSITIVE);
    List<String> files = new ArrayList<>(arguments.operands());
    files.addAll(arguments.all(PLAN));
    if (files.size() + (arguments.isOn(LATEST_STATE) ? 1 : 0) > 1) {
      throw Diagnostic.error(
              "Conflicting objects to show", "Give only one of -state, -plan and FILE.")
          .exception();
    }
    return Run.quietly(
        invocation,
        session -> {
          if (files.isEmpty()) {
            showState(session.store(StatePaths.DEFAULT).read(), session, invocation);
            return;
          }
          StateCodec codec = session.backendContext().codec();
          Path file = invocation.resolve(files.get(0));
          if (arguments.has(PLAN) || SavedPlan.isPlanFile(file)) {
            showPlan(SavedPlans.open(session, SavedPlan.read(file, codec)), session, invocation);
          } else {
            showState(
                codec.decodeGiven(Files.readAllBytes(file), files.get(0)), session, invocation);
          }
        });
  }

  private static void showState(State state, Session session, Invocation invocation) {
    for (Flag flag : List.of(Flags.SUMMARY, MARKDOWN)) {
      if (invocation.arguments().isOn(flag)) {
        throw Diagnostic.error(
                "A saved plan is needed",
                flag
                    + " shows a plan, not a state. Make one with \"tenon plan -out=FILE\", and give that file.")
            .exception();
      }
    }
    invocation.json().ifPresent(out -> StateJson.print(state, session.schemas(state), out));
    if (!invocation.printsText()) {
      return;
    }
    if (state.exists()) {
      StateText.print(
          state,
          session.schemas(state),
          invocation.secrecy(),
          invocation.style(),
          invocation.out());
    } else {
      invocation.out().println("No state.");
    }
  }

  private static void showPlan(Plan plan, Session session, Invocation invocation) {
    invocation
        .json()
        .ifPresent(
            out -> PlanJson.print(plan, session.configuration(), session.engine().schemas(), out));
    if (invocation.arguments().isOn(MARKDOWN)) {
      invocation.out().print(PlanMarkdown.of(plan));
    } else if (invocation.printsText()) {
      new TextRunView(invocation).plan(plan);
    }
  }
}
