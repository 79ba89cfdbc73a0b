/** What the paths of ignore_changes and no_store mean for a schema and a value. */
@NullMarked
package dev.tenon.client.internal.config.paths;

import org.jspecify.annotations.NullMarked;
