package dev.tenon.client.internal.functions;

import dev.tenon.client.internal.hcl.Evaluator;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.client.internal.hcl.Function;
import dev.tenon.client.internal.hcl.Scope;
import dev.tenon.client.internal.hcl.Traversal;
import dev.tenon.client.internal.hcl.syntax.Parser;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.SourceFile;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Evaluates expressions beside a few files, with an unknown of each type such as {@code u_str}. */
final class Workbench implements Scope {
  private static final Map<String, Value> UNKNOWNS =
      Map.of(
          "u_str", Value.unknown(Type.STRING),
          "u_num", Value.unknown(Type.NUMBER),
          "u_bool", Value.unknown(Type.BOOL),
          "u_list", Value.unknown(Type.list(Type.STRING)),
          "u_set", Value.unknown(Type.set(Type.STRING)),
          "u_map", Value.unknown(Type.map(Type.STRING)),
          "u_any", Value.unknown(Type.DYNAMIC),
          "path", Value.object(Map.of("module", Value.of("."))));

  /** Each character stands for one byte. */
  private static final Map<String, String> FILES =
      Map.ofEntries(
          Map.entry("plain.txt", "oak and ash\n"),
          Map.entry("empty.txt", ""),
          Map.entry("crlf.txt", "one\r\ntwo\r\n"),
          Map.entry(".hidden", "h"),
          Map.entry("accent.txt", "cafe\314\201"),
          Map.entry("bom.txt", "\357\273\277bom"),
          Map.entry("raw.bin", "\0\377\376\200"),
          Map.entry("sub/a.json", "{\"n\": [1, 2.5]}"),
          Map.entry("sub/deep/b.txt", "b"),
          Map.entry("hello.tpl", "Hi, ${who}!"),
          Map.entry("bare.tpl", "${v}"),
          Map.entry("loop.tpl", "%{ for k, v in m ~}\n${k}=${upper(v)}\n%{ endfor ~}\n"),
          Map.entry("broken.tpl", "%{ if true }x"));

  private final Scope variables = Scope.of(UNKNOWNS, Map.of());
  private final StandardFunctions functions;

  Workbench(FunctionContext context) throws IOException {
    functions = new StandardFunctions(context);
    for (Map.Entry<String, String> file : FILES.entrySet()) {
      Path path = context.baseDirectory().resolve("files/" + file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue(), StandardCharsets.ISO_8859_1);
    }
  }

  static Workbench planning(Path directory) throws IOException {
    return new Workbench(FunctionContext.forPlan(directory, Instant.EPOCH));
  }

  /** The lines of a resource beside this class, without comments and blank lines. */
  static List<String> lines(String resource) throws IOException {
    try (InputStream content = Workbench.class.getResourceAsStream(resource)) {
      return new String(content.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.isEmpty() && !line.startsWith("#"))
          .toList();
    }
  }

  static Expression parse(String source) {
    return Parser.expression(new SourceFile("case", source));
  }

  Value evaluate(String source) {
    return Evaluator.evaluate(parse(source), this);
  }

  /** The name under which {@link #evaluate(String, List)} offers a value. */
  static String variable(int index) {
    return Character.toString('a' + index);
  }

  Value evaluate(String source, List<Value> values) {
    Map<String, Value> named = new HashMap<>();
    values.forEach(value -> named.put(variable(named.size()), value));
    return Evaluator.evaluate(parse(source), with(named));
  }

  /** Empty for an error. */
  Optional<Value> attempt(String source, List<Value> values) {
    try {
      return Optional.of(evaluate(source, values));
    } catch (DiagnosticException refused) {
      return Optional.empty();
    }
  }

  /** The value in {@link Notation}, or "error". */
  String outcome(String source) {
    try {
      return Notation.of(evaluate(source));
    } catch (DiagnosticException refused) {
      return "error";
    }
  }

  @Override
  public Resolved resolve(Traversal traversal) {
    return variables.resolve(traversal);
  }

  @Override
  public Function function(String name) {
    return functions.lookup(name);
  }

  @Override
  public Collection<String> functionNames() {
    return functions.names();
  }
}
