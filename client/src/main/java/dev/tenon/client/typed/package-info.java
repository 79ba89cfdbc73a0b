/**
 * What the bindings that the Maven goal {@code tenon:bindings} generates are made of. They are a
 * layer over {@link dev.tenon.client.Plugin}, and fail as it does.
 */
@NullMarked
package dev.tenon.client.typed;

import org.jspecify.annotations.NullMarked;
