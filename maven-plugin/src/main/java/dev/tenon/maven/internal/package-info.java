/** The Maven goal that packages a provider. */
@NullMarked
package dev.tenon.maven.internal;

import org.jspecify.annotations.NullMarked;
