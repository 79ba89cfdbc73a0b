/** What a plan says: the changes, and what they were worked out from. */
@NullMarked
package dev.tenon.client.internal.plan;

import org.jspecify.annotations.NullMarked;
