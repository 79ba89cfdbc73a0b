package dev.tenon.proto.internal.codec;

import dev.tenon.value.ValueException;

/** The nesting that the codecs accept, so that no input can exhaust the stack. */
final class Limits {
  static final int MAX_DEPTH = 500;

  private Limits() {}

  static int deeper(int depth) {
    if (depth >= MAX_DEPTH) {
      throw new ValueException("it is nested past the limit of " + MAX_DEPTH + " levels");
    }
    return depth + 1;
  }
}
