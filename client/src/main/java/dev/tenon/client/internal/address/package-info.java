/** The names of modules, resources, instances and providers. */
@NullMarked
package dev.tenon.client.internal.address;

import org.jspecify.annotations.NullMarked;
