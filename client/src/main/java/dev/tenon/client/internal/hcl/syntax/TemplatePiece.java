package dev.tenon.client.internal.hcl.syntax;

import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.proto.internal.diagnostic.SourceRange;

/** A template's text and sequences in a row, before directives are paired with their ends. */
sealed interface TemplatePiece {
  SourceRange range();

  record Text(String text, SourceRange range) implements TemplatePiece {
    Text with(String other) {
      return new Text(other, range);
    }
  }

  record Interpolated(Expression expression, SourceRange range) implements TemplatePiece {}

  record If(Expression condition, SourceRange range) implements TemplatePiece {}

  record For(CollectionParser.LoopHead head, SourceRange range) implements TemplatePiece {}

  /** {@code else}, {@code endif} or {@code endfor}. */
  record Boundary(String keyword, SourceRange range) implements TemplatePiece {}
}
