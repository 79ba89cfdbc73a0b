package dev.tenon.client.internal.config;

import dev.tenon.proto.internal.diagnostic.SourceRange;

/** A well-formed constraint as it was written, such as {@code >= 1.2, < 2}. */
public record VersionRequirement(String text, SourceRange range) {}
