/** What stands behind the SDK's interfaces. Nothing here or below is promised to authors. */
@NullMarked
package dev.tenon.sdk.internal;

import org.jspecify.annotations.NullMarked;
