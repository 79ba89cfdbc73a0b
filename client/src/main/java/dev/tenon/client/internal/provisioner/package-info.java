/** The provisioners' arguments, local-exec, and the start of those that the SSH module has. */
@NullMarked
package dev.tenon.client.internal.provisioner;

import org.jspecify.annotations.NullMarked;
