package dev.tenon.client.internal.hcl;

import dev.tenon.client.internal.config.Configurations;
import dev.tenon.client.internal.functions.FunctionContext;
import dev.tenon.client.internal.functions.StandardFunctions;
import dev.tenon.client.internal.hcl.syntax.Parser;
import dev.tenon.proto.internal.diagnostic.SourceFile;
import dev.tenon.value.Mark;
import dev.tenon.value.Refinements;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Evaluates with the built-in functions, unknowns such as {@code u_str}, and marked strings. */
public final class Examples {
  public static final Mark UNSTORED = new Mark.Unstored("lab_database.d.password");
  public static final Scope SCOPE = Scope.of(variables(), functions());

  private Examples() {}

  private static Map<String, Value> variables() {
    return Map.of(
        "u_str", Value.unknown(Type.STRING),
        "u_num", Value.unknown(Type.NUMBER),
        "u_bool", Value.unknown(Type.BOOL),
        "u_list", Value.unknown(Type.list(Type.STRING)),
        "u_map", Value.unknown(Type.map(Type.STRING)),
        "u_any", Value.unknown(Type.DYNAMIC),
        "u_id", Value.unknown(Type.STRING, Refinements.NOT_NULL),
        "secret", Value.of("hunter2").mark(Mark.SENSITIVE),
        "fleeting", Value.of("hunter2").mark(Mark.EPHEMERAL),
        "unstored", Value.of("hunter2").mark(UNSTORED));
  }

  private static Map<String, Function> functions() {
    StandardFunctions standard = new StandardFunctions(FunctionContext.forConsole(Path.of(".")));
    Map<String, Function> functions = new HashMap<>();
    standard.names().forEach(name -> functions.put(name, standard.lookup(name)));
    return functions;
  }

  public static Expression parse(String text) {
    return Parser.expression(new SourceFile("main.tf", text));
  }

  public static Value value(String text) {
    return Evaluator.evaluate(parse(text), SCOPE);
  }

  /** Each error as its summary and detail. */
  public static List<String> errors(String text) {
    return Configurations.errors(() -> value(text)).stream()
        .map(error -> error.summary() + ": " + error.detail())
        .toList();
  }
}
