package dev.tenon.client.internal.hcl.syntax;

import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.value.Value;
import org.jspecify.annotations.Nullable;

/** A JSON string that parses itself when first asked. */
final class JsonText implements Expression.JsonString {
  private final String text;
  private final SourceRange range;
  private volatile @Nullable Expression template;

  JsonText(String text, SourceRange range) {
    this.text = text;
    this.range = range;
  }

  @Override
  public String text() {
    return text;
  }

  @Override
  public SourceRange range() {
    return range;
  }

  @Override
  public Expression asTemplate() {
    Expression parsed = template;
    if (parsed == null) {
      parsed =
          text.contains("${") || text.contains("%{")
              ? Parser.template(Excerpt.ofJsonString(text, range))
              : new Expression.Literal(Value.of(text), range);
      template = parsed;
    }
    return parsed;
  }

  @Override
  public @Nullable Expression asNative() {
    try {
      return Parser.expression(Excerpt.ofJsonString(text, range));
    } catch (DiagnosticException notAnExpression) {
      return null;
    }
  }
}
