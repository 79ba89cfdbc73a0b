/** Plans objects from their schemas, and holds results to the plans. */
@NullMarked
package dev.tenon.sdk.internal.planning;

import org.jspecify.annotations.NullMarked;
