package dev.tenon.proto.internal.lifecycle;

import dev.tenon.value.Path;

/** A broken rule. Neither the path's text nor the message shows a sensitive or marked value. */
public record Problem(Path path, String message) {
  @Override
  public String toString() {
    return path.isRoot() ? message : path + ": " + message;
  }
}
