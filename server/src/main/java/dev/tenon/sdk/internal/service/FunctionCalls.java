package dev.tenon.sdk.internal.service;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.lifecycle.Problem;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.sdk.ProviderException;
import dev.tenon.sdk.ProviderFunction;
import dev.tenon.sdk.internal.binding.Decoder;
import dev.tenon.sdk.internal.binding.Encoder;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.sdk.internal.declaration.FunctionType;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Calls the author's functions. */
final class FunctionCalls {
  private FunctionCalls() {}

  static @Nullable Value call(FunctionType function, Requests.Call request, Operation operation)
      throws Exception {
    RecordSchema shape = function.parameters();
    Value arguments = byName(function, request.arguments());
    operation.secrets().watch(shape, arguments);
    if (!arguments.isWhollyKnown()) {
      return Value.unknown(function.result().type());
    }
    operation.report(
        function.constraints().check(arguments, request.function()).stream()
            .filter(Diagnostic::isError)
            .limit(1)
            .toList());
    if (operation.hasErrors()) {
      return null;
    }
    Object result = ((ProviderFunction<?>) Decoder.decode(shape, arguments)).call();
    Encoder encoder = new Encoder();
    Value value = encoder.encode(function.result(), result, Path.ROOT);
    operation.reportResult(
        encoder.problems().stream().map(it -> new Problem(Path.ROOT, it.toString())).toList());
    return operation.hasErrors() ? null : value;
  }

  private static Value byName(FunctionType function, List<Value> arguments) {
    int fixed = function.signature().parameters().size();
    if (arguments.size() < fixed
        || (arguments.size() > fixed && function.signature().variadic() == null)) {
      throw new ProviderException(
          "Wrong number of arguments",
          "The function has " + fixed + " parameters, and was given " + arguments.size() + ".");
    }
    Map<String, Value> named = new HashMap<>();
    for (Member member : function.parameters().members()) {
      int at = named.size();
      named.put(
          member.name(),
          at < fixed ? arguments.get(at) : Value.tuple(arguments.subList(at, arguments.size())));
    }
    return Value.object(named);
  }

  /** Hosts know a parameter by its position. */
  static Reply<Value> byPosition(FunctionType function, Reply<Value> reply) {
    return new Reply<>(
        reply.result(),
        reply.diagnostics().stream().map(it -> atArgument(function.parameters(), it)).toList(),
        null);
  }

  private static Diagnostic atArgument(RecordSchema shape, Diagnostic error) {
    Path path = error.path();
    for (int i = 0; path != null && i < shape.members().size(); i++) {
      Member member = shape.members().get(i);
      if (path.startsWith(Path.of(member.name()))) {
        if (!member.component().isVariadic()) {
          return error.atPath(Path.ROOT.index(i));
        }
        if (path.steps().size() > 1 && path.steps().get(1) instanceof Path.Index within) {
          return error.atPath(Path.ROOT.index(i + within.index()));
        }
      }
    }
    return error.atPath(null);
  }
}
