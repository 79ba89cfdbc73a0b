package dev.tenon.client.internal.config.load;

import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.ImportBlock;
import dev.tenon.client.internal.config.ModuleCall;
import dev.tenon.client.internal.config.ModuleConfig;
import dev.tenon.client.internal.config.ProviderBlock;
import dev.tenon.client.internal.config.ProviderReference;
import dev.tenon.client.internal.config.ProviderRequirement;
import dev.tenon.client.internal.config.ResolvedProvider;
import dev.tenon.client.internal.config.ResourceBlock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks that every use of a provider leads to one configuration, of the right provider. */
record ProviderChecks(Configuration configuration, Problems problems) {
  void run() {
    for (ModuleConfig module : configuration.modules().values()) {
      ModuleCall call = configuration.call(module.path());
      int errors = problems.diagnostics().errorsReported();
      if (call != null) {
        checkOwnConfigurations(module);
        checkAliasesArePassed(call, module);
        call.providers().forEach(passed -> checkPassed(passed, module));
      }
      checkOneBlockEach(module);
      // Each use of a configuration that was not passed would only repeat the error.
      if (errors == problems.diagnostics().errorsReported()) {
        module.resources().values().forEach(block -> checkUse(module.path(), block.provider()));
        module.imports().forEach(this::checkImport);
      }
    }
  }

  private @Nullable ResolvedProvider checkUse(ModulePath module, ProviderReference use) {
    ResolvedProvider resolved =
        problems.attempt(use.range(), () -> configuration.provider(module, use));
    if (resolved == null) {
      return null;
    }
    ProviderBlock block = resolved.block();
    boolean ownsInstances =
        block != null && block.forEach() != null && resolved.address().module().equals(module);
    if (ownsInstances != (use.key() != null)) {
      problems.error(
          use.range(),
          "Invalid provider configuration reference",
          ownsInstances
              ? "%s has for_each, so pick one instance: %s[KEY].".formatted(use, use)
              : use + " has no for_each in this module, so it takes no key.");
    }
    return resolved;
  }

  private void checkImport(ImportBlock block) {
    ResourceBlock resource = configuration.resource(block.to());
    ProviderReference written = block.provider();
    if (resource == null) {
      checkUse(ModulePath.ROOT, block.providerOrImplied());
    } else if (written != null
        && !(block.to().module().isRoot()
            && written.toString().equals(resource.provider().toString()))) {
      problems.error(
          written.range(),
          "Invalid import provider argument",
          "%s is imported with the provider of its own block, at %s. Remove this argument."
              .formatted(block.to(), resource.range()));
    }
  }

  private void checkOneBlockEach(ModuleConfig module) {
    Map<ProviderAddress, ProviderBlock> blocks = new HashMap<>();
    for (ProviderBlock block : module.providers()) {
      ProviderAddress address = addressIn(module, block.localName(), block.alias());
      ProviderBlock earlier = blocks.putIfAbsent(address, block);
      if (earlier != null) {
        problems.error(
            block.range(),
            "Duplicate provider configuration",
            "%s is already configured at %s, under another local name."
                .formatted(address, earlier.range()));
      }
    }
  }

  private void checkOwnConfigurations(ModuleConfig module) {
    if (module.providers().stream().allMatch(ProviderBlock::isEmpty)) {
      return;
    }
    for (ModulePath path = module.path(); !path.isRoot(); path = path.parent()) {
      ModuleCall call = Objects.requireNonNull(configuration.call(path));
      if (call.repetition().expression() != null || !call.dependsOn().isEmpty()) {
        problems.error(
            call.range(),
            "Module is incompatible with count, for_each, enabled and depends_on",
            module.path()
                + " configures a provider itself. Move its provider blocks to the root module,"
                + " and pass them in with the providers argument.");
      }
    }
  }

  private void checkAliasesArePassed(ModuleCall call, ModuleConfig module) {
    Set<String> passed = new HashSet<>();
    call.providers().forEach(entry -> passed.add(entry.inChild().toString()));
    module.providers().forEach(block -> passed.add(block.toString()));
    for (ProviderRequirement requirement : module.requirements().values()) {
      for (String alias : requirement.aliases()) {
        String name = requirement.localName() + "." + alias;
        if (!alias.isEmpty() && !passed.contains(name)) {
          problems.error(
              call.range(),
              "Missing required provider configuration",
              "The module needs %s. Pass it with providers = { %s = ... }.".formatted(name, name));
        }
      }
    }
  }

  private void checkPassed(ModuleCall.PassedProvider passed, ModuleConfig child) {
    ProviderReference inChild = passed.inChild();
    ProviderAddress wanted = addressIn(child, inChild.localName(), inChild.alias());
    ResolvedProvider given = checkUse(child.path().parent(), passed.inParent());
    ProviderBlock own = configuration.providerBlock(wanted);
    ProviderRequirement requirement = child.requirements().get(inChild.localName());
    if (given != null && !given.address().source().equals(wanted.source())) {
      problems.error(
          inChild.range(),
          "Provider type mismatch",
          "%s is %s here, but %s is %s in the module. Correct required_providers in one of them."
              .formatted(
                  passed.inParent(),
                  given.address().source().shortName(),
                  inChild,
                  wanted.source().shortName()));
    } else if (own != null && !own.isEmpty()) {
      problems.error(
          inChild.range(),
          "Cannot override provider configuration",
          "The module configures %s itself, at %s.".formatted(inChild, own.range()));
    } else if (own != null) {
      problems.warning(
          own.range(),
          "Redundant empty provider block",
          "Declare %s in required_providers, and remove this block.".formatted(inChild));
    } else if (requirement == null
        || !requirement.declared()
        || !(inChild.alias().isEmpty() || requirement.aliases().contains(inChild.alias()))) {
      problems.warning(
          inChild.range(),
          "Reference to undefined provider",
          "The module does not declare %s in its required_providers.".formatted(inChild));
    }
  }

  private static ProviderAddress addressIn(ModuleConfig module, String localName, String alias) {
    return new ProviderAddress(
        module.path(), module.providerSource(localName), alias, InstanceKey.NONE);
  }
}
