/** Works out what an apply would do. It changes nothing, in state or outside. */
@NullMarked
package dev.tenon.client.internal.engine.planning;

import org.jspecify.annotations.NullMarked;
