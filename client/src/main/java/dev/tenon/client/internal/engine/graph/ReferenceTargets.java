package dev.tenon.client.internal.engine.graph;

import static java.util.Objects.requireNonNull;

import dev.tenon.client.internal.address.ConfigNode;
import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.ModuleCall;
import dev.tenon.client.internal.config.ModuleConfig;
import dev.tenon.client.internal.config.OutputBlock;
import dev.tenon.client.internal.config.Reference;
import dev.tenon.client.internal.config.Repetition;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.hcl.Projection;
import dev.tenon.client.internal.hcl.Traversal;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.proto.internal.diagnostic.Suggestions;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Docs;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.proto.internal.schema.Schema;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the node that a reference names, or says why there is none. */
public final class ReferenceTargets {
  private final Configuration configuration;
  private final BlockSchemas schemas;
  private final Diagnostics diagnostics;

  ReferenceTargets(Configuration configuration, BlockSchemas schemas, Diagnostics diagnostics) {
    this.configuration = configuration;
    this.schemas = schemas;
    this.diagnostics = diagnostics;
  }

  /** Null for a name that the language defines. Throws if the reference names nothing. */
  @Nullable ConfigNode of(
      Reference reference, @Nullable Projection projection, ReferenceSite place) {
    ModuleConfig module = place.module();
    if (reference instanceof Reference.Variable variable) {
      requireDeclared("input variable", variable.name(), module.variables().keySet(), reference);
    } else if (reference instanceof Reference.Local local) {
      requireDeclared("local value", local.name(), module.locals().keySet(), reference);
    } else if (reference instanceof Reference.ToModule call) {
      requireDeclared("module", call.call(), module.calls().keySet(), reference);
    } else if (reference instanceof Reference.ToResource resource) {
      checkResource(resource, place);
    } else {
      requireAvailable((Reference.Builtin) reference, place);
      return null;
    }
    ConfigNode node = nodeOf(reference, projection, module.path(), configuration);
    if (node instanceof ConfigNode.Output output) {
      warnIfDeprecated(output, reference);
    }
    return node;
  }

  /** For a reference in {@code module}. What is not declared gives a node that no graph has. */
  public static ConfigNode nodeOf(
      Reference reference,
      @Nullable Projection projection,
      ModulePath module,
      Configuration configuration) {
    if (reference instanceof Reference.Variable variable) {
      return new ConfigNode.Variable(module, variable.name());
    }
    if (reference instanceof Reference.Local local) {
      return new ConfigNode.Local(module, local.name());
    }
    if (reference instanceof Reference.ToResource resource) {
      return new ConfigNode.OfResource(new ConfigResource(module, resource.resource()));
    }
    Reference.ToModule call = (Reference.ToModule) reference;
    ModulePath path = module.child(call.call());
    ModuleCall declared = configuration.call(path);
    String name = declared == null ? null : call.output(declared.repetition(), projection);
    return name != null && requireNonNull(configuration.module(path)).outputs().containsKey(name)
        ? new ConfigNode.Output(path, name)
        : new ConfigNode.ModuleEnd(path);
  }

  private void warnIfDeprecated(ConfigNode.Output node, Reference reference) {
    ModulePath path = node.module();
    OutputBlock output =
        requireNonNull(requireNonNull(configuration.module(path)).outputs().get(node.name()));
    if (!output.deprecation().isEmpty()) {
      diagnostics.add(
          Diagnostic.warning(
                  "Value derived from a deprecated source",
                  "The output "
                      + output.name()
                      + " of "
                      + path
                      + " is deprecated: "
                      + output.deprecation())
              .at(reference.traversal().range()));
    }
  }

  private void checkResource(Reference.ToResource reference, ReferenceSite place) {
    Resource resource = reference.resource();
    ModuleConfig module = place.module();
    ResourceBlock block = module.resources().get(resource);
    if (block == null) {
      throw undeclaredResource(reference, module);
    }
    if (!block.check().isEmpty() && !block.check().equals(place.check())) {
      throw error(
          "Reference to scoped resource",
          resource + " belongs to check." + block.check() + ", and can be used only there.",
          reference.range());
    }
    checkSteps(reference, block, schemas.of(new ConfigResource(module.path(), resource)));
  }

  private static DiagnosticException undeclaredResource(
      Reference.ToResource reference, ModuleConfig module) {
    Resource resource = reference.resource();
    List<String> declared = module.resources().keySet().stream().map(Resource::toString).toList();
    String asData = "data." + resource;
    String hint =
        declared.contains(asData)
            ? " Did you mean the data source " + asData + "?"
            : Suggestions.didYouMean(resource.toString(), declared);
    String kind = resource.mode().name().toLowerCase(Locale.ROOT);
    String where = module.path().isRoot() ? "the root module" : module.path().toString();
    return error(
        "Reference to undeclared resource",
        "There is no %s resource \"%s\" \"%s\" in %s.%s"
            .formatted(kind, resource.type(), resource.name(), where, hint),
        reference.range());
  }

  private void checkSteps(
      Reference.ToResource reference, ResourceBlock block, @Nullable Schema schema) {
    Traversal traversal = reference.traversal();
    int next = reference.steps();
    if (next == traversal.steps().size()) {
      return;
    }
    boolean hasKey = traversal.keyAt(next) != null;
    if (hasKey && !block.repetition().isKeyed()) {
      throw error(
          "Unexpected resource instance key",
          reference.resource() + " has neither count nor for_each, so it takes no key in brackets.",
          traversal.range());
    }
    if (!hasKey && block.repetition().isKeyed()) {
      boolean counted = block.repetition() instanceof Repetition.Count;
      throw error(
          "Missing resource instance key",
          "%s has \"%s\" set, so name one of its instances, as in %s[%s]."
              .formatted(
                  reference.resource(),
                  counted ? "count" : "for_each",
                  reference.resource(),
                  counted ? "count.index" : "each.key"),
          traversal.range());
    }
    int position = hasKey ? next + 1 : next;
    String name = traversal.attributeAt(position);
    if (schema != null && name != null) {
      requireAttribute(schema.block(), name, traversal);
      warnIfDeprecated(schema.block(), traversal, position);
    }
  }

  private static void requireAttribute(Block block, String name, Traversal traversal) {
    Set<String> names = block.type().attributes().keySet();
    if (!names.contains(name)) {
      throw error(
          "Unsupported attribute",
          "This object has no argument, nested block or attribute named \""
              + name
              + "\"."
              + Suggestions.didYouMean(name, names),
          traversal.range());
    }
  }

  /** Follows the steps from {@code position} into nested blocks and attributes. */
  private void warnIfDeprecated(Block block, Traversal traversal, int position) {
    String name = traversal.attributeAt(position);
    if (name == null) {
      return;
    }
    Attribute attribute = block.attributes().get(name);
    Nested nested = block.nested(name);
    Docs docs =
        attribute != null ? attribute.docs() : nested != null ? nested.block().docs() : null;
    if (docs != null && docs.deprecated()) {
      String detail = "The attribute \"" + name + "\" is deprecated. " + docs.deprecationMessage();
      diagnostics.add(
          Diagnostic.warning("Deprecated attribute", detail.strip()).at(traversal.range()));
    } else if (nested != null) {
      boolean isOne = nested.nesting() == Nesting.SINGLE || nested.nesting() == Nesting.GROUP;
      warnIfDeprecated(nested.block(), traversal, position + (isOne ? 1 : 2));
    }
  }

  private static void requireAvailable(Reference.Builtin reference, ReferenceSite place) {
    Reference.Symbol symbol = reference.symbol();
    if (symbol == Reference.Symbol.SELF && !place.hasSelf()) {
      throw error(
          "Invalid \"self\" reference",
          "Only a provisioner or a postcondition can refer to self.",
          reference.range());
    }
    if (symbol == Reference.Symbol.COUNT_INDEX
        && !(place.repetition() instanceof Repetition.Count)) {
      throw error(
          "Reference to \"count\" in non-counted context",
          "count.index exists only in the arguments of a block that sets count.",
          reference.range());
    }
    boolean each = symbol == Reference.Symbol.EACH_KEY || symbol == Reference.Symbol.EACH_VALUE;
    if (each && !(place.repetition() instanceof Repetition.ForEach)) {
      throw error(
          "Reference to \"each\" in context without for_each",
          "each.key and each.value exist only in the arguments of a block that sets for_each.",
          reference.range());
    }
  }

  private static void requireDeclared(
      String kind, String name, Set<String> declared, Reference reference) {
    if (!declared.contains(name)) {
      throw error(
          "Reference to undeclared " + kind,
          "This module declares no "
              + kind
              + " named \""
              + name
              + "\"."
              + Suggestions.didYouMean(name, declared),
          reference.range());
    }
  }

  private static DiagnosticException error(String summary, String detail, SourceRange range) {
    return Diagnostic.error(summary, detail).at(range).exception();
  }
}
