package dev.tenon.client.internal.json;

import dev.tenon.client.internal.config.Reference;
import dev.tenon.client.internal.hcl.Body;
import dev.tenon.client.internal.hcl.BodyBlock;
import dev.tenon.client.internal.hcl.BodySchema;
import dev.tenon.client.internal.hcl.Content;
import dev.tenon.client.internal.hcl.Evaluator;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.client.internal.hcl.References;
import dev.tenon.client.internal.hcl.Traversal;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a plan's JSON says of expressions: their value if it is constant, or what they refer to. */
final class ExpressionJson {
  private final JsonOut out;

  ExpressionJson(JsonOut out) {
    this.out = out;
  }

  void writeFields(Expression expression) {
    fields(expression).ifPresent(Runnable::run);
  }

  void writeUnlessEmpty(String name, Expression expression) {
    fields(expression).ifPresent(fields -> out.field(name).object(fields));
  }

  /** Empty for an expression that refers to nothing but calls a function. */
  private Optional<Runnable> fields(Expression expression) {
    if (isConcealed(expression.range())) {
      return Optional.empty();
    }
    try {
      List<String> references =
          References.of(expression).traversals().stream()
              .flatMap(ExpressionJson::prefixes)
              .toList();
      if (!references.isEmpty()) {
        return Optional.of(() -> out.optionalTexts("references", references));
      }
      Value constant = Evaluator.constant(expression);
      return constant.isWhollyKnown() && !constant.isInfinite()
          ? Optional.of(() -> out.field("constant_value").value(constant))
          : Optional.empty();
    } catch (DiagnosticException needsFunctions) {
      return Optional.empty();
    }
  }

  static boolean isConcealed(SourceRange range) {
    return !range.file().text().startsWith(range.shownText(), range.start());
  }

  /** From the whole traversal down to the name of the object. */
  private static Stream<String> prefixes(Traversal traversal) {
    Reference reference = Reference.parse(traversal);
    int longest = traversal.steps().size();
    boolean instanceOutput =
        reference instanceof Reference.ToModule && longest > 2 && traversal.keyAt(1) != null;
    int shortest = instanceOutput ? 2 : reference.steps();
    return IntStream.iterate(longest, count -> count >= shortest, count -> count - 1)
        .mapToObj(count -> traversal.prefix(count).toString());
  }

  /**
   * The field {@code expressions}, unless nothing is written. Dynamic blocks are not part of it.
   */
  void writeBody(Body body, Block schema) {
    Content content = content(body, schema);
    if (!content.arguments().isEmpty() || !content.blocks().isEmpty()) {
      out.field("expressions").object(() -> writeContent(content, schema));
    }
  }

  private static Content content(Body body, Block schema) {
    Map<String, List<String>> blocks = new HashMap<>();
    schema
        .blocks()
        .forEach(
            (name, nested) ->
                blocks.put(name, nested.nesting() == Nesting.MAP ? List.of("key") : List.of()));
    return body.partialContent(
        new BodySchema(schema.attributes().keySet(), Set.of(), blocks), new Diagnostics());
  }

  private void writeContent(Content content, Block schema) {
    out.members(content.arguments(), argument -> writeFields(argument.expression()));
    schema
        .blocks()
        .forEach(
            (name, nested) -> {
              List<BodyBlock> blocks = content.blocks(name);
              if (!blocks.isEmpty()) {
                out.field(name);
                writeBlocks(blocks, nested);
              }
            });
  }

  private void writeBlocks(List<BodyBlock> blocks, Nested nested) {
    Consumer<BodyBlock> writeOne =
        block ->
            out.object(() -> writeContent(content(block.body(), nested.block()), nested.block()));
    if (Members.isSingle(nested)) {
      writeOne.accept(blocks.get(0));
    } else if (nested.nesting() == Nesting.MAP) {
      out.object(
          () -> {
            for (BodyBlock block : blocks) {
              out.field(block.labels().get(0));
              writeOne.accept(block);
            }
          });
    } else {
      out.array(blocks, writeOne);
    }
  }
}
