package dev.tenon.client.internal.config;

import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.proto.internal.diagnostic.SourceRange;

/** A validation, precondition, postcondition or assertion. */
public record Condition(Expression condition, Expression errorMessage, SourceRange range) {}
