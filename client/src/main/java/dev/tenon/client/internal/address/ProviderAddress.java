package dev.tenon.client.internal.address;

/**
 * One configuration of a provider, as state names it: {@code module.a.provider["h/n/t"].alias}.
 *
 * @param alias "" for the default configuration
 * @param key the instance, if the provider block has {@code for_each}
 */
public record ProviderAddress(
    ModulePath module, ProviderSource source, String alias, InstanceKey key) {
  /** The default configuration in the root module. */
  public static ProviderAddress of(ProviderSource source) {
    return new ProviderAddress(ModulePath.ROOT, source, "", InstanceKey.NONE);
  }

  public ProviderAddress withKey(InstanceKey other) {
    return new ProviderAddress(module, source, alias, other);
  }

  @Override
  public String toString() {
    String suffix = alias.isEmpty() ? "" : "." + alias;
    return module.prefix() + "provider[\"" + source + "\"]" + suffix + key;
  }
}
