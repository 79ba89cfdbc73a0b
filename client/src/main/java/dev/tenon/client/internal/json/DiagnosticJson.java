package dev.tenon.client.internal.json;

import dev.tenon.client.internal.render.DiagnosticText;
import dev.tenon.client.internal.render.Snippet;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.SourceFile;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Diagnostics for programs, and what {@code validate -json} prints. */
public final class DiagnosticJson {
  private DiagnosticJson() {}

  public static void printValidation(List<Diagnostic> diagnostics, PrintWriter to) {
    List<Diagnostic> sorted = DiagnosticText.sorted(diagnostics);
    long errors = sorted.stream().filter(Diagnostic::isError).count();
    JsonOut.indented(
        to,
        out -> {
          out.field("format_version").text("1.0");
          out.field("valid").flag(errors == 0);
          out.field("error_count").number(errors);
          out.field("warning_count").number(sorted.size() - errors);
          out.field("diagnostics").array(sorted, one -> out.object(() -> write(one, out)));
        });
  }

  static void write(Diagnostic diagnostic, JsonOut out) {
    out.field("severity").text(JsonOut.lowerCase(diagnostic.severity()));
    out.field("summary").text(diagnostic.summary());
    out.field("detail").text(diagnostic.detail());
    out.optionalText("address", diagnostic.address());
    SourceRange range = diagnostic.range();
    if (range != null) {
      out.field("range")
          .object(
              () -> {
                out.field("filename").text(range.file().name());
                out.field("start").object(() -> writePosition(range.file(), range.start(), out));
                out.field("end").object(() -> writePosition(range.file(), range.end(), out));
              });
      out.field("snippet").object(() -> writeSnippet(Snippet.of(range), diagnostic.facts(), out));
    }
  }

  private static void writePosition(SourceFile file, int wanted, JsonOut out) {
    int offset = Math.min(wanted, file.text().length());
    out.field("line").number(file.lineOf(offset));
    out.field("column").number(file.columnOf(offset));
    out.field("byte").number(bytesBefore(file.text(), offset));
  }

  private static void writeSnippet(Snippet snippet, List<Diagnostic.Fact> facts, JsonOut out) {
    out.field("context")
        .value(
            snippet.context().isEmpty() ? Value.nullOf(Type.STRING) : Value.of(snippet.context()));
    out.field("code").text(snippet.code());
    out.field("start_line").number(snippet.startLine());
    out.field("highlight_start_offset")
        .number(bytesBefore(snippet.code(), snippet.highlightStart()));
    out.field("highlight_end_offset").number(bytesBefore(snippet.code(), snippet.highlightEnd()));
    out.field("values").array(facts, fact -> out.object(() -> writeFact(fact, out)));
  }

  private static void writeFact(Diagnostic.Fact fact, JsonOut out) {
    out.field("traversal").text(fact.reference());
    out.field("statement").text(fact.statement());
  }

  private static int bytesBefore(String text, int offset) {
    return text.substring(0, offset).getBytes(StandardCharsets.UTF_8).length;
  }
}
