package dev.tenon.client.internal.engine.providers;

import static java.util.Objects.requireNonNull;

import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.config.ModuleConfig;
import dev.tenon.client.internal.config.ProviderReference;
import dev.tenon.client.internal.config.ResolvedProvider;
import dev.tenon.client.internal.engine.eval.EvaluationMode;
import dev.tenon.client.internal.engine.eval.FunctionTable;
import dev.tenon.client.internal.engine.eval.InstanceScope;
import dev.tenon.client.internal.engine.eval.ModuleScopes;
import dev.tenon.client.internal.engine.eval.Reevaluation;
import dev.tenon.client.internal.engine.graph.ProviderFunctionName;
import dev.tenon.client.internal.functions.StandardFunctions;
import dev.tenon.client.internal.hcl.Function;
import dev.tenon.client.internal.host.Providers;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.proto.internal.diagnostic.Suggestions;
import dev.tenon.proto.internal.provider.FunctionSignature;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The built-in functions, and those that are written {@code provider::NAME::function}. */
public record ProviderFunctions(
    StandardFunctions standard,
    Providers providers,
    ProviderChoice choice,
    ModuleScopes scopes,
    EvaluationMode mode,
    FunctionCalls calls,
    Reevaluation reevaluation)
    implements FunctionTable {

  @Override
  public @Nullable Function lookUp(InstanceScope scope, String name) {
    ProviderFunctionName parsed = ProviderFunctionName.parse(name);
    if (parsed != null) {
      return arguments -> call(parsed, scope, arguments);
    }
    Function builtIn = standard.lookup(name);
    return builtIn != null && StandardFunctions.EVER_NEW.contains(name)
        ? reevaluation.repeatable(name, builtIn)
        : builtIn;
  }

  @Override
  public Collection<String> names() {
    return standard.names();
  }

  private Value call(ProviderFunctionName name, InstanceScope scope, List<Value> arguments) {
    ModuleConfig module = scope.module().config();
    if (!name.isDeclaredIn(module)) {
      throw Diagnostic.error(
              "Unknown function provider",
              "No provider named "
                  + Quoting.quote(name.localName())
                  + " is in this module's required_providers.")
          .exception();
    }
    ProviderReference reference = name.reference(SourceRange.NOWHERE);
    ResolvedProvider resolved = choice.configuration().provider(module.path(), reference);
    ProviderSchema schema = providers.schema(resolved.address().source());
    FunctionSignature declared = schema.function(name.function());
    boolean worksUnconfigured = declared != null && name.alias().isEmpty();
    if (name.isConfiguredBy(resolved)
        && mode.configuresProviders()
        && scopes.isReady(resolved.address())
        && !scope.module().isDetached()) {
      return callConfigured(
          name, choice.of(reference, scope), declared, worksUnconfigured, arguments);
    }
    if (worksUnconfigured) {
      return call(
          new FunctionCalls.Callee(resolved.address(), false),
          name,
          requireNonNull(declared),
          arguments);
    }
    if (!name.isConfiguredBy(resolved)) {
      throw notFound(name, resolved.address(), schema.functionNames());
    }
    if (!mode.configuresProviders()) {
      return unknown(arguments);
    }
    throw Diagnostic.error(
            "Provider function is not available here",
            "It needs the configuration of "
                + resolved.address()
                + ", which a template file or a destroy-time provisioner cannot wait for.")
        .exception();
  }

  private Value callConfigured(
      ProviderFunctionName name,
      ProviderAddress provider,
      @Nullable FunctionSignature declared,
      boolean worksUnconfigured,
      List<Value> arguments) {
    FunctionSignature signature = declared;
    if (signature == null) {
      Map<String, FunctionSignature> offered = reevaluation.answerOf(calls.offeredBy(provider));
      if (offered == null) {
        return unknown(arguments);
      }
      signature = offered.get(name.function());
      if (signature == null) {
        throw notFound(name, provider, offered.keySet());
      }
    }
    FunctionCalls.Callee callee =
        worksUnconfigured
            ? reevaluation.answerOf(calls.preferringConfigured(provider))
            : new FunctionCalls.Callee(provider, true);
    return callee == null ? unknown(arguments) : call(callee, name, signature, arguments);
  }

  private Value call(
      FunctionCalls.Callee callee,
      ProviderFunctionName name,
      FunctionSignature signature,
      List<Value> given) {
    calls.conceal(given);
    FunctionArguments arguments = FunctionArguments.of(signature, given);
    return arguments.resultOf(
        arguments.callable()
            ? reevaluation.answerOf(calls.call(callee, name.function(), arguments.values()))
            : null);
  }

  private static Value unknown(List<Value> arguments) {
    return Value.unknown(Type.DYNAMIC).mark(Marks.all(Value.tuple(arguments)));
  }

  private static DiagnosticException notFound(
      ProviderFunctionName name, ProviderAddress provider, Set<String> names) {
    return Diagnostic.error(
            "Function not found in provider",
            "The provider %s has no function %s.%s"
                .formatted(
                    provider.source().shortName(),
                    Quoting.quote(name.function()),
                    Suggestions.didYouMean(name.function(), names)))
        .exception();
  }
}
