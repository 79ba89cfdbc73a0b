package dev.tenon.client.internal.functions;

import dev.tenon.client.internal.hcl.Evaluator;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.client.internal.hcl.Function;
import dev.tenon.client.internal.hcl.Identifiers;
import dev.tenon.client.internal.hcl.References;
import dev.tenon.client.internal.hcl.Scope;
import dev.tenon.client.internal.hcl.Traversal;
import dev.tenon.client.internal.hcl.syntax.Parser;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.SourceFile;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code templatefile} and {@code templatestring}, at one depth of templates inside templates. */
final class Templates {
  private static final int MAX_DEPTH = 64;

  /** Passes every template on the way out, so that none goes on to its other errors. */
  private static final class TooDeep extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final StandardFunctions functions;
  private final FileFunctions files;
  private final int depth;
  private final FileMemo<Parsed> parsed;

  private record Parsed(Expression template, Set<String> variables, int length) {
    static Parsed of(SourceFile source) {
      Expression template = Parser.template(source);
      Set<String> variables = new LinkedHashSet<>();
      References.of(template).traversals().forEach(reference -> variables.add(reference.root()));
      return new Parsed(template, variables, source.text().length());
    }
  }

  Templates(StandardFunctions functions, FileFunctions files, int depth) {
    this(functions, files, depth, new FileMemo<>(Parsed::length));
  }

  private Templates(
      StandardFunctions functions, FileFunctions files, int depth, FileMemo<Parsed> parsed) {
    this.functions = functions;
    this.files = files;
    this.depth = depth;
    this.parsed = parsed;
  }

  Builtin named(String name) {
    boolean fromFile = name.equals("templatefile");
    return Builtin.of(
            Type.DYNAMIC,
            arguments -> renderWithinDepth(arguments, fromFile),
            Parameter.string(fromFile ? "path" : "data"),
            fromFile
                ? Parameter.any("vars").orPartlyUnknown()
                : Parameter.container("vars", Type.DYNAMIC))
        .whenUnknown(arguments -> CommonResults.madeOf(arguments.all()));
  }

  private Value renderWithinDepth(CallArguments arguments, boolean fromFile) {
    if (depth == MAX_DEPTH) {
      throw new TooDeep();
    }
    if (depth > 0) {
      return render(arguments, fromFile);
    }
    try {
      return render(arguments, fromFile);
    } catch (TooDeep | StackOverflowError recursion) {
      throw arguments.invalid(
          0, "the recursion of templates is past the limit of " + MAX_DEPTH + " levels");
    }
  }

  private Value render(CallArguments arguments, boolean fromFile) {
    Map<String, Value> variables = ValueKinds.keyed(arguments, 1).entries();
    for (String name : variables.keySet()) {
      if (!Identifiers.isValid(name)) {
        throw arguments.invalid(1, arguments.quote(name) + " cannot be the name of a variable");
      }
    }
    try {
      String given = arguments.string(0);
      Parsed source =
          fromFile
              ? files.parsed(arguments, parsed, bytes -> Parsed.of(Parser.source(given, bytes)))
              : Parsed.of(new SourceFile("the template", given));
      for (String name : source.variables()) {
        if (!variables.containsKey(name)) {
          throw arguments.invalid(
              1, "the template uses " + arguments.quote(name) + ", which is not given");
        }
      }
      // The variables have lost their marks, so a path that is made of them must not be noted.
      Templates inner = arguments.areSecret() ? functions.unnoted().templates(depth) : this;
      return Evaluator.evaluate(source.template(), inner.new Inside(Scope.of(variables, Map.of())));
    } catch (DiagnosticException failure) {
      throw new ValueException(explain(failure.diagnostics().get(0), arguments.areSecret()));
    }
  }

  /** The variables have lost their marks in here, so a detail could show them. */
  private static String explain(Diagnostic problem, boolean secret) {
    String line = problem.range() == null ? "" : " at line " + problem.range().line();
    if (secret) {
      return "the template fails" + line + ": " + problem.summary();
    }
    String file = problem.range() == null ? "" : " of " + problem.range().file().name();
    return problem.summary() + line + file + ": " + problem.detail();
  }

  /** A template sees its variables and the built-in functions. */
  private final class Inside implements Scope {
    private final Scope variables;

    Inside(Scope variables) {
      this.variables = variables;
    }

    @Override
    public Resolved resolve(Traversal traversal) {
      return variables.resolve(traversal);
    }

    @Override
    public @Nullable Function function(String name) {
      return name.equals("templatefile") || name.equals("templatestring")
          ? new Templates(functions, files, depth + 1, parsed).named(name)
          : functions.lookup(name);
    }

    @Override
    public Collection<String> functionNames() {
      return functions.names();
    }
  }
}
