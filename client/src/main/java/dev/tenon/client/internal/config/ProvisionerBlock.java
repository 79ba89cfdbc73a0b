package dev.tenon.client.internal.config;

import dev.tenon.client.internal.hcl.Body;
import dev.tenon.proto.internal.diagnostic.SourceRange;

/**
 * A {@code provisioner "local-exec"} block; the loader refuses every other kind.
 *
 * @param atDestroy {@code when = destroy}
 * @param continuesOnFailure {@code on_failure = continue}
 * @param body what the provisioner's schema describes
 */
public record ProvisionerBlock(
    boolean atDestroy, boolean continuesOnFailure, Body body, SourceRange range) {}
