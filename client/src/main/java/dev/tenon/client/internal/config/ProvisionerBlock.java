package dev.tenon.client.internal.config;

import dev.tenon.client.internal.hcl.Body;
import dev.tenon.client.internal.hcl.decode.BlockDecoder;
import dev.tenon.client.internal.hcl.decode.Origin;
import dev.tenon.client.internal.provisioner.ConnectionArguments;
import dev.tenon.client.internal.provisioner.ProvisionerKind;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code provisioner} block.
 *
 * @param atDestroy {@code when = destroy}
 * @param continuesOnFailure {@code on_failure = continue}
 * @param body what the provisioner's schema describes
 * @param connection its own {@code connection} block laid over its owner's; null if neither has one
 */
public record ProvisionerBlock(
    ProvisionerKind kind,
    boolean atDestroy,
    boolean continuesOnFailure,
    Body body,
    @Nullable Body connection,
    SourceRange range) {
  /** Its arguments, and those of its connection. */
  public List<Origin> origins() {
    List<Origin> all = new ArrayList<>(BlockDecoder.origins(body, kind.schema()));
    if (connection != null) {
      all.addAll(BlockDecoder.origins(connection, ConnectionArguments.SCHEMA));
    }
    return all;
  }
}
