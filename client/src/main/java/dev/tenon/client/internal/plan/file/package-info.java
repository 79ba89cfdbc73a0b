/** Saved plans. */
@NullMarked
package dev.tenon.client.internal.plan.file;

import org.jspecify.annotations.NullMarked;
