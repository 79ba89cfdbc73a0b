package dev.tenon.client.internal.engine.validating;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.ModuleConfig;
import dev.tenon.client.internal.config.PathPattern;
import dev.tenon.client.internal.config.ProviderBlock;
import dev.tenon.client.internal.config.ProvisionerBlock;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.config.paths.PatternCheck;
import dev.tenon.client.internal.engine.providers.ConfiguredSchemas;
import dev.tenon.client.internal.engine.secrets.NoStoreCheck;
import dev.tenon.client.internal.hcl.Body;
import dev.tenon.client.internal.hcl.decode.BlockDecoder;
import dev.tenon.client.internal.hcl.decode.Dormant;
import dev.tenon.client.internal.lifecycle.ObjectType;
import dev.tenon.client.internal.provisioner.ConnectionArguments;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.provider.ProviderCapability;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Schema;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks the names in every block, whether or not it has instances. It evaluates nothing. */
public final class StructureCheck {
  private final ConfiguredSchemas schemas;
  private final Diagnostics diagnostics;
  private final NoStoreCheck noStore;

  public StructureCheck(ConfiguredSchemas schemas, Diagnostics diagnostics) {
    this.schemas = schemas;
    this.diagnostics = diagnostics;
    this.noStore = new NoStoreCheck(diagnostics);
  }

  public void check(Configuration configuration) {
    Set<ProviderAddress> used = configuration.providersOfResources();
    for (ModuleConfig module : configuration.modules().values()) {
      module.providers().forEach(block -> provider(block, module, used));
      module.resources().values().forEach(block -> resource(block, module.path()));
      module.removed().forEach(block -> provisioners(block.provisioners()));
    }
  }

  /** One that nothing uses may lack its credentials, so what is missing is found on first use. */
  private void provider(ProviderBlock block, ModuleConfig module, Set<ProviderAddress> used) {
    ProviderSource source = module.providerSource(block.localName());
    boolean isUsed =
        used.contains(new ProviderAddress(module.path(), source, block.alias(), InstanceKey.NONE));
    Schema schema = schemas.of(source);
    if (schema != null) {
      Diagnostics found = new Diagnostics();
      BlockDecoder.checkStructure(block.body(), schema.block(), found);
      found.list().stream()
          .filter(
              error ->
                  !error.summary().startsWith("Missing")
                      && !error.summary().startsWith("Insufficient"))
          .map(error -> isUsed ? error : Dormant.UNUSED_PROVIDER.excuse(error))
          .forEach(diagnostics::add);
    }
  }

  private void resource(ResourceBlock block, ModulePath module) {
    provisioners(block.provisioners());
    if (!block.provisioners().isEmpty()) {
      // As in OpenTofu, it cannot leave its host to the provisioners.
      connection(block.connection());
    }
    ObjectType type = schemas.typeOf(new ConfigResource(module, block.address()));
    if (type == null) {
      return;
    }
    Schema schema = type.schema();
    BlockDecoder.checkStructure(block.body(), schema.block(), diagnostics);
    for (PathPattern pattern : block.lifecycle().ignoreChanges()) {
      Attribute attribute =
          PatternCheck.check(pattern, schema.block(), "ignore_changes", diagnostics);
      if (attribute != null && !attribute.configurable()) {
        diagnostics.add(
            Diagnostic.warning(
                    "Redundant ignore_changes element",
                    "Only the provider sets "
                        + pattern
                        + ", so there is no configured change to ignore.")
                .at(pattern.range()));
      }
    }
    noStore.check(block, schema.block(), type.providerSchema().has(ProviderCapability.NO_STORE));
  }

  private void provisioners(List<ProvisionerBlock> provisioners) {
    for (ProvisionerBlock provisioner : provisioners) {
      BlockDecoder.checkStructure(provisioner.body(), provisioner.kind().schema(), diagnostics);
      connection(provisioner.connection());
    }
  }

  private void connection(@Nullable Body connection) {
    if (connection != null) {
      BlockDecoder.checkStructure(connection, ConnectionArguments.SCHEMA, diagnostics);
    }
  }
}
