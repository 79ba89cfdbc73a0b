/** What {@code no_store} means for values, messages and the text of the configuration. */
@NullMarked
package dev.tenon.client.internal.engine.secrets;

import org.jspecify.annotations.NullMarked;
