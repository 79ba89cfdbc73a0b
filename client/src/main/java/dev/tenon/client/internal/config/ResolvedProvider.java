package dev.tenon.client.internal.config;

import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.hcl.Expression;
import org.jspecify.annotations.Nullable;

/**
 * The provider configuration that something uses.
 *
 * @param address without an instance key
 * @param block null for a default configuration that nobody wrote, which is empty
 * @param key picks the instance; present exactly if the block has {@code for_each}
 */
public record ResolvedProvider(
    ProviderAddress address, @Nullable ProviderBlock block, @Nullable Key key) {

  /**
   * @param call null if the expression is evaluated for the resource's own instance; otherwise it
   *     is evaluated like an argument of the block that calls this module
   */
  public record Key(Expression expression, @Nullable ModulePath call) {}
}
