package dev.tenon.client.internal.address;

/** A resource block, whatever instances it and its modules have. Dependencies are between these. */
public record ConfigResource(ModulePath module, Resource resource) {
  @Override
  public String toString() {
    return module.prefix() + resource;
  }
}
