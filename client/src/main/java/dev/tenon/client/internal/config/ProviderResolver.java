package dev.tenon.client.internal.config;

import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows a provider's name up the tree of modules to the block that configures it. */
final class ProviderResolver {
  private final Map<ModulePath, ModuleConfig> modules;

  ProviderResolver(Map<ModulePath, ModuleConfig> modules) {
    this.modules = modules;
  }

  ResolvedProvider resolve(ModulePath start, ProviderReference reference) {
    ModuleConfig module = module(start);
    ProviderSource source = module.providerSource(reference.localName());
    String alias = reference.alias();
    ResolvedProvider.Key key =
        reference.key() == null ? null : new ResolvedProvider.Key(reference.key(), null);
    while (true) {
      ProviderAddress address = new ProviderAddress(module.path(), source, alias, InstanceKey.NONE);
      ProviderBlock block = blockIn(module, address);
      ProviderReference passed = passedTo(module, address);
      // An empty block in a child is the old way to declare that the caller may pass one in.
      if (block != null && (passed == null || !block.isEmpty())) {
        return new ResolvedProvider(address, block, key);
      }
      if (passed != null) {
        alias = passed.alias();
        key = passed.key() == null ? key : new ResolvedProvider.Key(passed.key(), module.path());
      } else if (!alias.isEmpty()) {
        throw missing(address, reference);
      } else if (module.path().isRoot()) {
        return new ResolvedProvider(address, null, key);
      }
      module = module(module.path().parent());
    }
  }

  static @Nullable ProviderBlock blockIn(ModuleConfig module, ProviderAddress address) {
    for (ProviderBlock block : module.providers()) {
      if (block.alias().equals(address.alias())
          && module.providerSource(block.localName()).equals(address.source())) {
        return block;
      }
    }
    return null;
  }

  private @Nullable ProviderReference passedTo(ModuleConfig module, ProviderAddress address) {
    if (module.path().isRoot()) {
      return null;
    }
    ModuleCall call =
        Objects.requireNonNull(module(module.path().parent()).calls().get(module.path().call()));
    for (ModuleCall.PassedProvider passed : call.providers()) {
      if (passed.inChild().alias().equals(address.alias())
          && module.providerSource(passed.inChild().localName()).equals(address.source())) {
        return passed.inParent();
      }
    }
    return null;
  }

  private ModuleConfig module(ModulePath path) {
    return Objects.requireNonNull(modules.get(path));
  }

  private static DiagnosticException missing(ProviderAddress address, ProviderReference reference) {
    String remedy =
        address.module().isRoot()
            ? ""
            : ", or pass one in with the providers argument of " + address.module();
    return Diagnostic.error(
            "Provider configuration not present",
            "Nothing configures %s. Add a provider block with alias = \"%s\"%s."
                .formatted(address, address.alias(), remedy))
        .at(reference.range())
        .exception();
  }
}
