package dev.tenon.client.internal.config;

import dev.tenon.client.internal.hcl.Body;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import org.jspecify.annotations.Nullable;

/**
 * A {@code provider} block.
 *
 * @param alias "" for the default configuration
 * @param body what the provider's schema describes
 * @param isEmpty whether it has nothing but an alias
 */
public record ProviderBlock(
    String localName,
    String alias,
    @Nullable Expression forEach,
    Body body,
    boolean isEmpty,
    SourceRange range) {

  @Override
  public String toString() {
    return alias.isEmpty() ? localName : localName + "." + alias;
  }
}
