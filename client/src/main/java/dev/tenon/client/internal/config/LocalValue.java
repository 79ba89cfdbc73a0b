package dev.tenon.client.internal.config;

import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.proto.internal.diagnostic.SourceRange;

/** One argument of a {@code locals} block. */
public record LocalValue(String name, Expression expression, SourceRange range) {}
