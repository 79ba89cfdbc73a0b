package dev.tenon.client.internal.hcl;

import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable expression of either syntax. Chains of operators, accessors and conditions are flat
 * lists, so a tree is never deeper than {@link Limits#MAX_NESTING} allows.
 */
public sealed interface Expression {
  SourceRange range();

  /** A number, bool, null, or text without interpolation. */
  record Literal(Value value, SourceRange range) implements Expression {}

  /** A name and the static steps that follow it. */
  record Reference(Traversal traversal) implements Expression {
    @Override
    public SourceRange range() {
      return traversal.range();
    }
  }

  /** Steps into a value. Those that a {@link Reference} can hold are in the source. */
  record Access(Expression source, List<Accessor> accessors, SourceRange range)
      implements Expression {}

  /** One step of an {@link Access}. */
  sealed interface Accessor {
    SourceRange range();
  }

  /** {@code .name} */
  record GetAttribute(String name, SourceRange range) implements Accessor {}

  /** {@code [key]}, or the older {@code .0}. */
  record GetIndex(Expression key, SourceRange range) implements Accessor {}

  /** {@code [*]} or {@code .*}, with the steps that are taken in each element. */
  record Splat(List<Accessor> each, SourceRange range) implements Accessor {}

  /** {@code (inner)} */
  record Parenthesized(Expression inner, SourceRange range) implements Expression {}

  /** {@code -operand} */
  record Negation(Expression operand, SourceRange range) implements Expression {}

  /** {@code !operand} */
  record Not(Expression operand, SourceRange range) implements Expression {}

  /** Binary operators, applied from left to right. */
  record Operation(Expression first, List<Term> rest, SourceRange range) implements Expression {}

  /** An operator and what stands to its right. */
  record Term(Infix operator, Expression operand) {}

  /** {@code a ? b : c ? d : otherwise}, or a template's {@code if}. */
  record Conditional(List<Branch> branches, Expression otherwise, SourceRange range)
      implements Expression {}

  /** A condition and the result if it holds. */
  record Branch(Expression condition, Expression result) {}

  /** {@code name(arguments)}; with {@code expandsLast}, the last is followed by an ellipsis. */
  record Call(
      String name,
      List<Expression> arguments,
      boolean expandsLast,
      SourceRange nameRange,
      SourceRange range)
      implements Expression {}

  /** {@code [elements]} */
  record TupleOf(List<Expression> elements, SourceRange range) implements Expression {}

  /** <code>{ key = value }</code>. In JSON, a repeated key is an error. */
  record ObjectOf(List<Item> items, boolean json, SourceRange range) implements Expression {}

  /** A member of an object. A key that is a bare name is a {@link BareKey}. */
  record Item(Expression key, Expression value) {}

  /** A name that stands for its own text, as an object's key. */
  record BareKey(String name, SourceRange range) implements Expression {}

  /** A {@code for} that makes an object if it has a {@code key}, and otherwise a tuple. */
  record For(
      @Nullable String keyName,
      String valueName,
      Expression collection,
      @Nullable Expression key,
      Expression value,
      boolean groups,
      @Nullable Expression condition,
      SourceRange range)
      implements Expression {}

  /** Parts that are joined into a string. */
  record Template(List<Expression> parts, SourceRange range) implements Expression {}

  /** A template of one interpolation and nothing else, which keeps the type of its value. */
  record Interpolation(Expression inner, SourceRange range) implements Expression {}

  /** A template's {@code for}: the strings that the loop yields, joined. */
  record Repetition(For loop, SourceRange range) implements Expression {}

  /**
   * A JSON string. Its place decides whether it is a template, plain text, or native syntax such as
   * a type or a traversal, so it is parsed on demand.
   */
  non-sealed interface JsonString extends Expression {
    String text();

    /** Throws if the text is no valid template. */
    Expression asTemplate();

    /** Null if the text is no valid expression. */
    @Nullable Expression asNative();
  }

  /** Stands where a syntax error was reported. Its value is unknown. */
  record Invalid(SourceRange range) implements Expression {}
}
