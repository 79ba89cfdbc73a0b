package dev.tenon.client.internal.cli;

import dev.tenon.client.internal.hcl.convert.Conversions;
import dev.tenon.client.internal.json.OutputJson;
import dev.tenon.client.internal.render.ValueText;
import dev.tenon.client.internal.session.Session;
import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.state.StoredOutput;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Suggestions;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.Map;
import java.util.SortedMap;

final class OutputCommand implements Command {
  private static final Flag RAW =
      Flag.toggle("raw", "Print a string, number or bool as it is, for a script.");

  @Override
  public Syntax syntax() {
    return Syntax.of(
            "Show the root module's outputs, or one of them.",
            Flags.JSON,
            Flags.JSON_INTO,
            RAW,
            Flags.SHOW_SENSITIVE,
            Flags.STATE,
            Flags.VAR,
            Flags.VAR_FILE)
        .operands("[NAME]", 0, 1);
  }

  @Override
  public int run(CommandArguments arguments, Invocation invocation) {
    if (arguments.isOn(RAW) && arguments.isOn(Flags.JSON)) {
      throw CommandArguments.conflict(RAW, Flags.JSON);
    }
    if (arguments.isOn(RAW) && arguments.operands().isEmpty()) {
      throw Diagnostic.error("Output name required", "-raw prints one output: give its name.")
          .exception();
    }
    State state;
    try (Session session = Sessions.open(invocation)) {
      state = session.store(Sessions.statePaths(arguments)).read();
    }
    SortedMap<String, StoredOutput> outputs = state.outputs();
    if (outputs.isEmpty() && invocation.printsText()) {
      invocation
          .json()
          .filter(out -> arguments.operands().isEmpty())
          .ifPresent(out -> OutputJson.printAll(outputs, out));
      // As in OpenTofu this is no error, but the warning stays out of what a script captures.
      invocation.notify(
          Diagnostic.warning(
              "No outputs found", "The state holds none. Outputs are recorded by apply."));
    } else if (arguments.operands().isEmpty()) {
      printAll(state, invocation);
    } else {
      printOne(arguments.operands().get(0), outputs, invocation);
    }
    return 0;
  }

  private static void printAll(State state, Invocation invocation) {
    invocation.json().ifPresent(out -> OutputJson.printAll(state.outputs(), out));
    if (invocation.printsText()) {
      invocation.out().print(ValueText.outputs(invocation.secrecy().outputsOf(state)));
    }
  }

  private static void printOne(
      String name, Map<String, StoredOutput> outputs, Invocation invocation) {
    StoredOutput output = outputs.get(name);
    if (output == null) {
      throw Diagnostic.error(
              "Output " + Quoting.quote(name) + " not found",
              "The state has no such output. A new one is recorded by the next apply."
                  + Suggestions.didYouMean(name, outputs.keySet()))
          .exception();
    }
    Value value = output.value();
    invocation.json().ifPresent(out -> OutputJson.printValue(value, out));
    if (!invocation.printsText()) {
      return;
    }
    if (!invocation.arguments().isOn(RAW)) {
      invocation.out().println(ValueText.of(value));
    } else if (value.isNull() || !value.type().isPrimitive()) {
      throw Diagnostic.error(
              "Unsupported value for raw output",
              "-raw prints only strings, numbers and bools. Use -json for "
                  + Quoting.quote(name)
                  + ".")
          .exception();
    } else {
      invocation.out().print(Conversions.convert(value, Type.STRING).asString());
    }
  }
}
