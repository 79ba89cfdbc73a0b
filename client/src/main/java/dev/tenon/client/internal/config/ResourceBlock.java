package dev.tenon.client.internal.config;

import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.hcl.Body;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code resource}, {@code data} or {@code ephemeral} block.
 *
 * @param provider as written, or as its type implies
 * @param connection the block that its provisioners start from, even if none uses it
 * @param body what the provider's schema describes
 * @param check the name of the {@code check} block that holds this data source, or ""
 * @param range the block's header
 */
public record ResourceBlock(
    Resource address,
    Repetition repetition,
    List<Reference> dependsOn,
    ProviderReference provider,
    Lifecycle lifecycle,
    List<ProvisionerBlock> provisioners,
    @Nullable Body connection,
    Body body,
    String check,
    SourceRange typeRange,
    SourceRange range) {
  /** Those that run at destroy, or else at create. */
  public List<ProvisionerBlock> provisioners(boolean atDestroy) {
    return provisioners.stream().filter(one -> one.atDestroy() == atDestroy).toList();
  }
}
