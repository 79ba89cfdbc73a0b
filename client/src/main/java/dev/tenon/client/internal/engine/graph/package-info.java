/** What refers to what in a configuration, worked out before anything is evaluated. */
@NullMarked
package dev.tenon.client.internal.engine.graph;

import org.jspecify.annotations.NullMarked;
