package dev.tenon.client.internal.hcl.syntax;

import dev.tenon.client.internal.hcl.Body;
import dev.tenon.client.internal.hcl.BodySchema;
import dev.tenon.client.internal.hcl.Evaluator;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.client.internal.hcl.NativeBody;
import dev.tenon.client.internal.hcl.References;
import dev.tenon.client.internal.hcl.Scope;
import dev.tenon.client.internal.hcl.TypeConstraint;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.diagnostic.SourceFile;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Map;

/**
 * The Jazzer target: any bytes give a result or diagnostics that point into the file. What parses
 * is also evaluated and formatted, and formatting keeps it valid.
 */
public final class ParserFuzzer {
  private static final Scope SCOPE =
      Scope.of(
          Map.of(
              "a", Value.of(1),
              "b", Value.unknown(Type.list(Type.STRING)),
              "c", Value.unknown(Type.DYNAMIC),
              "x", Value.tuple(List.of(Value.object(Map.of("y", Value.of("z")))))),
          Map.<String, dev.tenon.client.internal.hcl.Function>of("f", Value::tuple));

  private ParserFuzzer() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    expectingOnlyDiagnostics(() -> nativeSyntax(Parser.source("main.tf", bytes)));
    expectingOnlyDiagnostics(() -> json(Parser.source("main.tf.json", bytes)));
    expectingOnlyDiagnostics(() -> evaluate(Parser.template(Parser.source("a.tftpl", bytes))));
  }

  private static void nativeSyntax(SourceFile file) {
    Diagnostics diagnostics = new Diagnostics();
    NativeBody body = Parser.nativeFile(file, diagnostics);
    diagnostics.throwIfErrors();
    evaluateAll(body);
    Formatter.format(file);
  }

  private static void json(SourceFile file) {
    Diagnostics diagnostics = new Diagnostics();
    Body body = Parser.file(file, diagnostics);
    body.partialContent(BodySchema.EMPTY.block("resource", "type", "name"), diagnostics);
    body.justAttributes(diagnostics).values().forEach(found -> evaluate(found.expression()));
    diagnostics.throwIfErrors();
  }

  private static void evaluateAll(NativeBody body) {
    body.arguments().forEach(argument -> evaluate(argument.expression()));
    body.blocks().forEach(block -> evaluateAll((NativeBody) block.body()));
  }

  private static void evaluate(Expression expression) {
    expectingOnlyDiagnostics(() -> References.of(expression));
    expectingOnlyDiagnostics(() -> TypeConstraint.parse(expression));
    expectingOnlyDiagnostics(() -> Evaluator.evaluate(expression, SCOPE));
  }

  private static void expectingOnlyDiagnostics(Runnable work) {
    try {
      work.run();
    } catch (DiagnosticException refused) {
      if (refused.diagnostics().isEmpty()) {
        throw new AssertionError("refused without a reason", refused);
      }
      for (Diagnostic diagnostic : refused.diagnostics()) {
        SourceRange range = diagnostic.range();
        if (range == null
            || range.start() > range.end()
            || range.end() > range.file().text().length()) {
          throw new AssertionError("no sound range for " + diagnostic.summary(), refused);
        }
      }
    }
  }
}
