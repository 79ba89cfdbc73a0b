package dev.tenon.client.internal.config;

import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import java.util.List;

/**
 * An {@code output} block.
 *
 * @param deprecation the message for those who still use it, or ""
 */
public record OutputBlock(
    String name,
    Expression value,
    String description,
    boolean sensitive,
    boolean ephemeral,
    String deprecation,
    List<Reference> dependsOn,
    List<Condition> preconditions,
    SourceRange range) {}
