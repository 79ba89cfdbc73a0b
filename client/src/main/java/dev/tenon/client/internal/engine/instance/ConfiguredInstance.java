package dev.tenon.client.internal.engine.instance;

import dev.tenon.client.internal.address.ConfigNode;
import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.eval.InstanceScope;
import dev.tenon.proto.internal.provider.Expansion;

/**
 * One instance that the configuration has.
 *
 * @param expansion how many its block has in all
 */
public record ConfiguredInstance(
    ResourceInstance address, ResourceBlock block, InstanceScope scope, Expansion expansion) {
  public ProviderSource provider() {
    return scope.module().config().providerSource(block.provider().localName());
  }

  ConfigNode node() {
    return new ConfigNode.OfResource(address.config());
  }
}
