@NullMarked
package dev.tenon.prelink.internal;

import org.jspecify.annotations.NullMarked;
