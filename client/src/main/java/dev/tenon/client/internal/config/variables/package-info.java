/** Where input variables get their values. */
@NullMarked
package dev.tenon.client.internal.config.variables;

import org.jspecify.annotations.NullMarked;
