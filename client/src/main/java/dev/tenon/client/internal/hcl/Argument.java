package dev.tenon.client.internal.hcl;

import dev.tenon.proto.internal.diagnostic.SourceRange;

/** {@code name = expression} in a body. */
public record Argument(String name, Expression expression, SourceRange nameRange) {
  /** From the name to the end of the expression. */
  public SourceRange range() {
    return nameRange.through(expression.range());
  }
}
