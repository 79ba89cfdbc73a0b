/** The language's operators, with OpenTofu's arithmetic. */
@NullMarked
package dev.tenon.client.internal.hcl.operators;

import org.jspecify.annotations.NullMarked;
