package dev.tenon.client.internal.hcl.syntax;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Decides which neighbouring tokens of a text have a space between them. */
record Spacing(String text) {
  private static final Set<Kind> HUGS_NEXT =
      EnumSet.of(
          Kind.DOT, Kind.BANG, Kind.QUOTED_TEXT, Kind.RAW_TEXT, Kind.OPEN_QUOTE, Kind.OPEN_HEREDOC);
  private static final Set<Kind> HUGS_PREVIOUS =
      EnumSet.of(
          Kind.NEWLINE,
          Kind.DOT,
          Kind.COMMA,
          Kind.ELLIPSIS,
          Kind.QUOTED_TEXT,
          Kind.RAW_TEXT,
          Kind.CLOSE_QUOTE,
          Kind.CLOSE_HEREDOC);

  /** After one of these, or after an operator, a minus is a sign. */
  private static final Set<Kind> AWAITS_OPERAND =
      EnumSet.of(
          Kind.OPEN_PAREN,
          Kind.OPEN_BRACE,
          Kind.OPEN_BRACKET,
          Kind.ASSIGN,
          Kind.COLON,
          Kind.COMMA,
          Kind.QUESTION,
          Kind.BANG);

  String join(List<Token> tokens) {
    StringBuilder joined = new StringBuilder();
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      joined.append(text, token.start(), token.end());
      // The start of a cell counts as the start of a bracket.
      Kind before = i == 0 ? Kind.OPEN_PAREN : tokens.get(i - 1).kind();
      if (i + 1 < tokens.size() && isSpaced(before, token, tokens.get(i + 1).kind())) {
        joined.append(' ');
      }
    }
    return joined.toString();
  }

  private boolean isSpaced(Kind before, Token token, Kind right) {
    Kind left = token.kind();
    if (HUGS_NEXT.contains(left) || HUGS_PREVIOUS.contains(right) || isPartOfCall(left, right)) {
      return false;
    }
    if (left == Kind.COMMA || (before == Kind.NAME && isIn(token))) {
      return true;
    }
    if (right == Kind.OPEN_BRACKET
        && (left == Kind.NAME || left == Kind.NUMBER || left.bracketChange() < 0)) {
      return false;
    }
    if (left == Kind.MINUS) {
      return before.infix == null && !AWAITS_OPERAND.contains(before);
    }
    if (left == Kind.OPEN_BRACE || right == Kind.CLOSE_BRACE) {
      return left != Kind.OPEN_BRACE || right != Kind.CLOSE_BRACE;
    }
    if (opensSequence(left) || right == Kind.CLOSE_SEQUENCE) {
      return right == Kind.OPEN_BRACE || left == Kind.CLOSE_BRACE;
    }
    return !opensSequence(right) && left.bracketChange() <= 0 && right.bracketChange() >= 0;
  }

  private boolean isIn(Token token) {
    return token.end() - token.start() == 2 && text.startsWith("in", token.start());
  }

  private static boolean isPartOfCall(Kind left, Kind right) {
    return left == Kind.DOUBLE_COLON
        || right == Kind.DOUBLE_COLON
        || (left == Kind.NAME && right == Kind.OPEN_PAREN);
  }

  private static boolean opensSequence(Kind kind) {
    return kind == Kind.OPEN_INTERPOLATION || kind == Kind.OPEN_DIRECTIVE;
  }
}
