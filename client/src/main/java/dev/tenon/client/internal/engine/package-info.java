/** Plans and applies a configuration. */
@NullMarked
package dev.tenon.client.internal.engine;

import org.jspecify.annotations.NullMarked;
