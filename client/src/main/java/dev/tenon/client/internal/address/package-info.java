/**
 * The names of modules, resources, instances and providers.
 *
 * <p>These records spell out equals and hashCode. The generated ones are linked on first use, which
 * slows a short run, and the first JIT tier does not inline them.
 */
@NullMarked
package dev.tenon.client.internal.address;

import org.jspecify.annotations.NullMarked;
