package dev.tenon.client.internal.engine.planning;

import static java.util.Objects.requireNonNull;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.ImportBlock;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.eval.Each;
import dev.tenon.client.internal.engine.eval.Evaluation;
import dev.tenon.client.internal.engine.eval.InstanceScope;
import dev.tenon.client.internal.engine.eval.Leaks;
import dev.tenon.client.internal.engine.eval.ModuleScope;
import dev.tenon.client.internal.engine.instance.Pass;
import dev.tenon.client.internal.engine.providers.ProviderSchemas;
import dev.tenon.client.internal.engine.providers.Subject;
import dev.tenon.client.internal.engine.schedule.Done;
import dev.tenon.client.internal.engine.schedule.Futures;
import dev.tenon.client.internal.generate.ResourceText;
import dev.tenon.client.internal.hcl.Evaluator;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.client.internal.hcl.convert.Conversions;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.provider.Expansion;
import dev.tenon.proto.internal.provider.IdentitySchema;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Evaluates the {@code import} blocks, and plans those whose resource has no block yet. */
final class Imports {
  /** One instance to import. */
  record Wanted(ResourceChange.Importing how, ImportBlock block, InstanceScope scope) {}

  private final Planning planning;
  private final Map<ConfigResource, List<ImportBlock>> byTarget;

  Imports(Planning planning) {
    this.planning = planning;
    List<ImportBlock> blocks =
        planning.options().mode() == PlanMode.NORMAL
            ? planning.pass().configuration().root().imports()
            : List.of();
    byTarget = blocks.stream().collect(Collectors.groupingBy(ImportBlock::to));
  }

  Map<ResourceInstance, Wanted> into(ConfigResource resource) {
    Map<ResourceInstance, Wanted> wanted = new LinkedHashMap<>();
    Evaluation evaluation = planning.pass().evaluation();
    ModuleScope root = evaluation.root();
    for (ImportBlock block : byTarget.getOrDefault(resource, List.of())) {
      Expression forEach = block.forEach();
      for (Each each :
          forEach == null
              ? List.of(Each.of(InstanceKey.NONE))
              : evaluation.repetitions().ofImport(forEach, root.scope())) {
        InstanceScope scope = root.scope(each);
        ResourceInstance instance = block.instance(scope::keyOf);
        if (wanted.put(instance, new Wanted(how(block, scope), block, scope)) != null) {
          throw Diagnostic.error(
                  "Duplicate import configuration for \"" + instance + "\"",
                  "Only one import can name " + instance + ".")
              .at(block.toRange())
              .exception();
        }
      }
    }
    return wanted;
  }

  private ResourceChange.Importing how(ImportBlock block, InstanceScope scope) {
    Expression id = block.id();
    if (id != null) {
      String text = evaluate(id, Type.STRING, "id", scope).asString();
      if (text.isEmpty()) {
        throw invalid("id", "is empty", id);
      }
      return new ResourceChange.Importing(text, null, "");
    }
    Expression identity = requireNonNull(block.identity());
    Configuration configuration = planning.pass().configuration();
    ResourceBlock resource = configuration.resource(block.to());
    ProviderSchemas schemas = planning.pass().environment().schemas();
    ProviderSource source =
        resource == null
            ? configuration.root().providerSource(block.providerOrImplied().localName())
            : schemas.sourceOf(block.to().module(), resource);
    IdentitySchema form = schemas.whole(source).identity(block.to().resource().type());
    if (form == null) {
      throw invalid(
          "identity",
          "cannot be used, since " + block.to().resource().type() + " has none; give an id",
          identity);
    }
    Set<String> optional =
        form.attributes().keySet().stream()
            .filter(name -> !requireNonNull(form.attributes().get(name)).requiredForImport())
            .collect(Collectors.toSet());
    return new ResourceChange.Importing(
        "",
        evaluate(identity, Type.object(form.type().attributes(), optional), "identity", scope),
        "");
  }

  private static Value evaluate(
      Expression expression, Type type, String name, InstanceScope scope) {
    Value value = Evaluator.evaluate(expression, scope);
    Leaks.refuseUnstored(Marks.all(value), "the " + name + " of an import", expression.range());
    if (value.containsMarks()) {
      throw invalid(name, "cannot be sensitive or ephemeral", expression);
    }
    if (value.isNull() || !value.isWhollyKnown()) {
      throw invalid(
          name,
          value.isNull()
              ? "cannot be null"
              : "depends on a value that cannot be determined until apply",
          expression);
    }
    try {
      return Conversions.convert(value, type);
    } catch (ValueException mismatch) {
      throw invalid(name, "is unsuitable: " + mismatch.getMessage(), expression);
    }
  }

  private static DiagnosticException invalid(String name, String problem, Expression expression) {
    return Diagnostic.error(
            "Invalid import " + name + " argument", "The import " + name + " " + problem + ".")
        .at(expression.range())
        .exception();
  }

  /**
   * For an instance that the configuration lacks: writes its block, if that is asked and possible.
   */
  CompletableFuture<Done> generate(ResourceInstance instance, Wanted wanted) {
    Pass pass = planning.pass();
    boolean possible =
        instance.module().isRoot()
            && instance.key().equals(InstanceKey.NONE)
            && pass.configuration().resource(instance.config()) == null;
    if (!possible || !planning.options().generateConfig()) {
      throw Diagnostic.error(
              "Configuration for import target does not exist",
              "The configuration has no instance "
                  + instance
                  + " to import into. "
                  + (possible
                      ? "Write its resource block, or have it written with -generate-config-out."
                      : "Write its resource block, with this key."))
          .at(wanted.block().toRange())
          .exception();
    }
    if (planning.draft().objects().containsKey(ObjectAddress.current(instance))) {
      return Futures.done();
    }
    Subject subject =
        pass.subject(
            ObjectAddress.current(instance),
            pass.providerConfigs().addressOf(wanted.block().providerOrImplied(), wanted.scope()));
    Block schema = subject.schema().block();
    return pass.connect(subject)
        .thenCompose(calls -> planning.refresher().adopt(calls, wanted.how()))
        .thenCompose(
            prior -> {
              String text =
                  ResourceText.of(
                      instance.resource(), wanted.block().provider(), schema, prior.value());
              planning
                  .draft()
                  .add(
                      prior
                          .change(Action.NO_OP, prior.value())
                          .withImporting(
                              new ResourceChange.Importing(
                                  wanted.how().id(), wanted.how().identity(), text)));
              return prior
                  .calls()
                  .validate(ResourceText.config(schema, prior.value()), Expansion.known(1));
            });
  }
}
