package dev.tenon.client.internal.config;

import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import org.jspecify.annotations.Nullable;

/**
 * A provider configuration as one module names it: {@code aws}, {@code aws.west[each.key]}.
 *
 * @param alias "" for the default configuration
 */
public record ProviderReference(
    String localName, String alias, @Nullable Expression key, SourceRange range) {

  /** The default configuration of the provider whose name begins a resource type. */
  public static ProviderReference impliedBy(String resourceType, SourceRange range) {
    int underscore = resourceType.indexOf('_');
    String name = underscore < 0 ? resourceType : resourceType.substring(0, underscore);
    return new ProviderReference(name, "", null, range);
  }

  /** Without the key. */
  @Override
  public String toString() {
    return alias.isEmpty() ? localName : localName + "." + alias;
  }
}
