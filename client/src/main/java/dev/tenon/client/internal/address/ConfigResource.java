package dev.tenon.client.internal.address;

import org.jspecify.annotations.Nullable;

/** A resource block, whatever instances it and its modules have. Dependencies are between these. */
public record ConfigResource(ModulePath module, Resource resource) {
  @Override
  public String toString() {
    return module.prefix() + resource;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ConfigResource that
        && module.equals(that.module)
        && resource.equals(that.resource);
  }

  @Override
  public int hashCode() {
    return 31 * module.hashCode() + resource.hashCode();
  }
}
