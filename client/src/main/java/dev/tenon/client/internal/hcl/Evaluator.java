package dev.tenon.client.internal.hcl;

import dev.tenon.value.Value;

/** Works out the values of expressions. */
@SuppressWarnings("DoNotCallSuggester")
public final class Evaluator {
  private Evaluator() {}

  /** Throws {@code DiagnosticException} with every error in the expression. */
  public static Value evaluate(Expression expression, Scope scope) {
    throw new UnsupportedOperationException();
  }

  /**
   * Evaluates where no reference or call is allowed, as in a variable's default or a .tfvars file.
   * There a JSON string is plain text and no template.
   */
  public static Value constant(Expression expression) {
    throw new UnsupportedOperationException();
  }
}
