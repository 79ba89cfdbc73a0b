package dev.tenon.client.internal.config;

import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code removed} block.
 *
 * @param module the module that it names, or the one of its resource, from the root
 * @param resource null if it names a module
 * @param destroy whether the objects are destroyed rather than forgotten
 * @param provisioners all run at destroy
 */
public record RemovedBlock(
    ModulePath module,
    @Nullable Resource resource,
    boolean destroy,
    List<ProvisionerBlock> provisioners,
    SourceRange range) {

  /** The address that it names. */
  public String from() {
    return resource == null ? module.toString() : module.prefix() + resource;
  }
}
