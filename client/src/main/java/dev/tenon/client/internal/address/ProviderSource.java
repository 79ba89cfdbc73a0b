package dev.tenon.client.internal.address;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a provider comes from. The default hosts of Terraform and OpenTofu are equal, but each is
 * kept as written, so that a state stays readable by the program that made it.
 */
public record ProviderSource(String host, String namespace, String type) {
  public static final String DEFAULT_HOST = "registry.opentofu.org";
  public static final String TERRAFORM_HOST = "registry.terraform.io";
  public static final ProviderSource BUILT_IN =
      new ProviderSource("terraform.io", "builtin", "terraform");

  /** The provider that a name means when no {@code required_providers} entry says. */
  public static ProviderSource implied(String type) {
    return type.equals("terraform")
        ? BUILT_IN
        : new ProviderSource(DEFAULT_HOST, "hashicorp", type);
  }

  public boolean hasDefaultHost() {
    return host.equals(DEFAULT_HOST) || host.equals(TERRAFORM_HOST);
  }

  /** Without a default host, as messages show it. */
  public String shortName() {
    return hasDefaultHost() ? namespace + "/" + type : toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ProviderSource that
        && type.equals(that.type)
        && namespace.equals(that.namespace)
        && (host.equals(that.host) || (hasDefaultHost() && that.hasDefaultHost()));
  }

  @Override
  public int hashCode() {
    return Objects.hash(namespace, type);
  }

  @Override
  public String toString() {
    return host + "/" + namespace + "/" + type;
  }
}
