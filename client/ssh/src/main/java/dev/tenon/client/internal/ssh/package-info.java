/** The file and remote-exec provisioners, over SSH. */
@NullMarked
package dev.tenon.client.internal.ssh;

import org.jspecify.annotations.NullMarked;
