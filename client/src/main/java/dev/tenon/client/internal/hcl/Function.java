package dev.tenon.client.internal.hcl;

import dev.tenon.value.Value;
import java.util.List;

/** A function that expressions can call. It checks the number and the types of its arguments. */
@FunctionalInterface
public interface Function {
  /**
   * Computes the result. The arguments come as they were evaluated, with nulls, unknowns and marks.
   * The evaluator adds the function's name and the source range to a failure, and a cause to an
   * unknown result that has none.
   *
   * @throws ArgumentException to blame one argument
   * @throws dev.tenon.value.ValueException to blame the call
   * @throws dev.tenon.proto.internal.diagnostic.DiagnosticException to give diagnostics of its own;
   *     those without a range get that of the call
   */
  Value call(List<Value> arguments);

  /** One whose result depends on its arguments alone, and that does nothing else. */
  @FunctionalInterface
  interface Pure extends Function {}
}
