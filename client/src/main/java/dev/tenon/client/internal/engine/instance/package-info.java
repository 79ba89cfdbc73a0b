/** The work on one instance that validating, planning and applying have in common. */
@NullMarked
package dev.tenon.client.internal.engine.instance;

import org.jspecify.annotations.NullMarked;
