/** The local-exec provisioner. */
@NullMarked
package dev.tenon.client.internal.provisioner;

import org.jspecify.annotations.NullMarked;
