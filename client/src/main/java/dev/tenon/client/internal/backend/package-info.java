/** Where state lives: backends, their workspaces and the directory's record of its backend. */
@NullMarked
package dev.tenon.client.internal.backend;

import org.jspecify.annotations.NullMarked;
