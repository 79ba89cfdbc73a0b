package dev.tenon.client.internal.config;

import dev.tenon.client.internal.address.Target;
import dev.tenon.proto.internal.diagnostic.SourceRange;

/** A {@code moved} block. Its ends start at its own module, and both are modules or neither is. */
public record MovedBlock(Target from, Target to, SourceRange range) {}
