/** The tree of differences that a plan's text and JSON both show. */
@NullMarked
package dev.tenon.client.internal.render.diff;

import org.jspecify.annotations.NullMarked;
