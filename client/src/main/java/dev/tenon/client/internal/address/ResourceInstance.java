package dev.tenon.client.internal.address;

/** One instance of a resource: {@code module.a[0].lab_route.r["x"]}. */
public record ResourceInstance(ModuleInstance module, Resource resource, InstanceKey key)
    implements Comparable<ResourceInstance> {
  public ConfigResource config() {
    return new ConfigResource(module.path(), resource);
  }

  public ResourceInstance withKey(InstanceKey other) {
    return new ResourceInstance(module, resource, other);
  }

  public boolean isManaged() {
    return resource.mode() == Resource.Mode.MANAGED;
  }

  @Override
  public int compareTo(ResourceInstance other) {
    int order = module.compareTo(other.module);
    if (order == 0) {
      order = resource.compareTo(other.resource);
    }
    return order == 0 ? key.compareTo(other.key) : order;
  }

  @Override
  public String toString() {
    return module.prefix() + resource + key;
  }
}
