package dev.tenon.client.internal.json;

import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.ModuleCall;
import dev.tenon.client.internal.config.ModuleConfig;
import dev.tenon.client.internal.config.OutputBlock;
import dev.tenon.client.internal.config.ProviderBlock;
import dev.tenon.client.internal.config.ProviderReference;
import dev.tenon.client.internal.config.ProviderRequirement;
import dev.tenon.client.internal.config.Reference;
import dev.tenon.client.internal.config.Repetition;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.config.VariableBlock;
import dev.tenon.client.internal.config.VersionConstraints;
import dev.tenon.client.internal.config.VersionRequirement;
import dev.tenon.client.internal.plan.Schemas;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code configuration} of a plan's JSON. */
final class ConfigurationJson {
  private final Configuration configuration;
  private final Schemas schemas;
  private final JsonOut out;
  private final ExpressionJson expressions;

  private record ProviderEntry(
      ModuleConfig module, String localName, @Nullable ProviderBlock block) {
    String key() {
      String prefix = module.path().isRoot() ? "" : module.path() + ":";
      return prefix + (block == null ? localName : block.toString());
    }
  }

  ConfigurationJson(Configuration configuration, Schemas schemas, JsonOut out) {
    this.configuration = configuration;
    this.schemas = schemas;
    this.out = out;
    expressions = new ExpressionJson(out);
  }

  void write() {
    List<ProviderEntry> entries = new ArrayList<>();
    ModuleConfig root = configuration.root();
    for (ModuleConfig module : configuration.modules().values()) {
      module
          .providers()
          .forEach(block -> entries.add(new ProviderEntry(module, block.localName(), block)));
      module.requirements().keySet().forEach(name -> entries.add(entryOf(module, name, "")));
    }
    Map<String, ProviderEntry> byKey = new HashMap<>();
    entries.forEach(entry -> byKey.putIfAbsent(entry.key(), entry));
    out.optionalMap("provider_config", byKey, this::provider);
    out.field("root_module").object(() -> module(root));
  }

  /** Follows a provider's name up through the callers, for as long as each of them mentions it. */
  private ProviderEntry entryOf(ModuleConfig module, String name, String alias) {
    for (ProviderBlock block : module.providers()) {
      if (block.localName().equals(name) && block.alias().equals(alias)) {
        return new ProviderEntry(module, name, block);
      }
    }
    if (module.path().isRoot()) {
      return new ProviderEntry(module, name, null);
    }
    ModuleConfig parent = Objects.requireNonNull(configuration.module(module.path().parent()));
    for (ModuleCall.PassedProvider passed : passedTo(module)) {
      if (passed.inChild().localName().equals(name) && passed.inChild().alias().equals(alias)) {
        return entryOf(parent, passed.inParent().localName(), passed.inParent().alias());
      }
    }
    boolean isMentioned =
        parent.requirements().containsKey(name)
            || passedTo(parent).stream()
                .anyMatch(passed -> passed.inChild().localName().equals(name));
    return isMentioned && parent.providerSource(name).equals(module.providerSource(name))
        ? entryOf(parent, name, "")
        : new ProviderEntry(module, name, null);
  }

  private List<ModuleCall.PassedProvider> passedTo(ModuleConfig module) {
    return module.path().isRoot()
        ? List.of()
        : Objects.requireNonNull(configuration.call(module.path())).providers();
  }

  private void provider(ProviderEntry entry) {
    ProviderSource source = entry.module().providerSource(entry.localName());
    ProviderRequirement requirement = entry.module().requirements().get(entry.localName());
    ProviderBlock block = entry.block();
    out.field("name").text(entry.localName());
    out.field("full_name").text(source.toString());
    out.optionalText("alias", block == null ? "" : block.alias());
    if (requirement != null) {
      String written =
          requirement.versions().stream()
              .map(VersionRequirement::text)
              .filter(text -> !text.isBlank())
              .collect(Collectors.joining(", "));
      out.optionalText("version_constraint", VersionConstraints.parse(written).toString());
    }
    out.optionalText("module_address", entry.module().path().toString());
    if (block != null && !block.isEmpty()) {
      expressions.writeBody(block.body(), schemas.provider(source).block());
    }
  }

  private void module(ModuleConfig module) {
    out.optionalMap("outputs", module.outputs(), this::output);
    Comparator<Resource> order =
        Comparator.comparing((Resource resource) -> resource.mode() != Resource.Mode.MANAGED)
            .thenComparing(Resource::toString);
    out.optionalObjects(
        "resources",
        module.resources().values().stream()
            .sorted(Comparator.comparing(ResourceBlock::address, order))
            .toList(),
        resource -> resource(module, resource));
    out.optionalMap("module_calls", module.calls(), call -> call(module, call));
    out.optionalMap("variables", module.variables(), this::variable);
  }

  private void output(OutputBlock output) {
    out.optionalFlag("sensitive", output.sensitive());
    out.optionalFlag("ephemeral", output.ephemeral());
    out.optionalText("deprecated", output.deprecation());
    out.field("expression").object(() -> expressions.writeFields(output.value()));
    dependsOn(output.dependsOn());
    out.optionalText("description", output.description());
  }

  private void resource(ModuleConfig module, ResourceBlock resource) {
    Resource address = resource.address();
    ProviderSource source =
        configuration.provider(module.path(), resource.provider()).address().source();
    Schema schema = schemas.resource(source, address.mode(), address.type());
    out.field("address").text(address.toString());
    ModuleTreeJson.writeName(address, out);
    ProviderReference provider = resource.provider();
    out.field("provider_config_key")
        .text(entryOf(module, provider.localName(), provider.alias()).key());
    out.optionalObjects(
        "provisioners",
        resource.provisioners(),
        provisioner -> {
          out.field("type").text(provisioner.kind().label());
          expressions.writeBody(provisioner.body(), provisioner.kind().schema());
        });
    expressions.writeBody(resource.body(), schema.block());
    out.field("schema_version").number(schema.version());
    repetition(resource.repetition());
    dependsOn(resource.dependsOn());
  }

  private void call(ModuleConfig parent, ModuleCall call) {
    out.field("source").text(call.source());
    out.optionalMap("expressions", call.arguments(), expressions::writeFields);
    repetition(call.repetition());
    ModuleConfig child =
        Objects.requireNonNull(configuration.module(parent.path().child(call.name())));
    out.field("module").object(() -> module(child));
    VersionRequirement version = call.version();
    out.optionalText("version_constraint", version == null ? "" : version.text());
    dependsOn(call.dependsOn());
  }

  private void variable(VariableBlock variable) {
    if (!variable.type().type().isDynamic()) {
      out.field("type").type(variable.type().type());
    }
    Value fallback = variable.defaultValue();
    SourceRange range = variable.defaultRange();
    if (fallback != null
        && (!variable.ephemeral() || fallback.isNull())
        && (range == null || !ExpressionJson.isConcealed(range))) {
      out.field("default").value(fallback);
    }
    out.optionalText("description", variable.description());
    out.optionalFlag("required", variable.required());
    out.optionalFlag("sensitive", variable.sensitive());
    out.optionalFlag("ephemeral", variable.ephemeral());
    out.optionalText("deprecated", variable.deprecation());
  }

  private void repetition(Repetition repetition) {
    if (repetition instanceof Repetition.Count count) {
      expressions.writeUnlessEmpty("count_expression", count.expression());
    } else if (repetition instanceof Repetition.ForEach each) {
      expressions.writeUnlessEmpty("for_each_expression", each.expression());
    }
  }

  private void dependsOn(List<Reference> references) {
    out.optionalTexts("depends_on", references.stream().map(Reference::traversal).toList());
  }
}
