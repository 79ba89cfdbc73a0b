/** The JSON outputs, in the forms that tools built for Terraform read. */
@NullMarked
package dev.tenon.client.internal.json;

import org.jspecify.annotations.NullMarked;
