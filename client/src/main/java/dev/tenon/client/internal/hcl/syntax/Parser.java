package dev.tenon.client.internal.hcl.syntax;

import dev.tenon.client.internal.hcl.Body;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.client.internal.hcl.Expressions;
import dev.tenon.client.internal.hcl.Traversal;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.diagnostic.SourceFile;

/** Where all source text is read. Methods without {@code Diagnostics} throw theirs. */
@SuppressWarnings("DoNotCallSuggester")
public final class Parser {
  private Parser() {}

  /** Decodes strict UTF-8 and drops a byte order mark. */
  public static SourceFile source(String name, byte[] bytes) {
    throw new UnsupportedOperationException();
  }

  /** JSON if the name ends in ".json", else native syntax. After errors, gives what is sound. */
  public static Body file(SourceFile file, Diagnostics diagnostics) {
    throw new UnsupportedOperationException();
  }

  /** Text that is one expression, as after {@code -var} or in the console. */
  public static Expression expression(SourceFile file) {
    throw new UnsupportedOperationException();
  }

  /** Text that is a template without quotes, as {@code templatefile} reads. */
  public static Expression template(SourceFile file) {
    throw new UnsupportedOperationException();
  }

  /** Text that is one static traversal, as after {@code -target}. */
  public static Traversal traversal(SourceFile file) {
    return Expressions.traversal(expression(file));
  }

  /** Whether the text can be written as a bare name. */
  public static boolean isIdentifier(String text) {
    throw new UnsupportedOperationException();
  }
}
