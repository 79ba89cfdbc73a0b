package dev.tenon.sdk.internal.service;

import dev.tenon.proto.internal.provider.Reply;

/** Thrown to put an operation off to a later run. Its message is the reason. */
final class Deferral extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Reply.Deferral cause;

  Deferral(Reply.Deferral cause, String reason) {
    super(reason, null, false, false);
    this.cause = cause;
  }

  Reply.Deferral kind() {
    return cause;
  }
}
