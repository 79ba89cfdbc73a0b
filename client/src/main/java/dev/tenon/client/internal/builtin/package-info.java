/** The terraform provider, which runs inside the core. */
@NullMarked
package dev.tenon.client.internal.builtin;

import org.jspecify.annotations.NullMarked;
