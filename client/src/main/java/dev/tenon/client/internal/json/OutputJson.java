package dev.tenon.client.internal.json;

import dev.tenon.client.internal.state.StoredOutput;
import dev.tenon.value.Value;
import java.io.PrintWriter;
import java.util.Map;

/** What {@code output -json} prints. Sensitive values are in it, since it is for programs. */
public final class OutputJson {
  private OutputJson() {}

  public static void printAll(Map<String, StoredOutput> outputs, PrintWriter to) {
    JsonOut.indented(to, out -> out.members(outputs, output -> write(output, true, out)));
  }

  public static void printValue(Value value, PrintWriter to) {
    JsonOut.document(to, false, out -> out.value(value));
  }

  static void write(StoredOutput output, boolean revealing, JsonOut out) {
    out.field("sensitive").flag(output.sensitive());
    out.optionalText("deprecated", output.deprecated());
    out.field("type").type(output.value().type());
    if (revealing || !output.sensitive()) {
      out.field("value").value(output.value());
    }
  }
}
