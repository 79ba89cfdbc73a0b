package dev.tenon.client.internal.engine.eval;

/** What an evaluation is for. */
public enum Phase {
  /** Variables are unknown, and each block is evaluated once, for no instance in particular. */
  VALIDATE,
  /** Like VALIDATE, but for one made-up instance of every block, to see where marks end up. */
  TRACE,
  PLAN,
  /** Resources are as state has them, so what it lacks is unknown, and a count may be too. */
  INSPECT,
  APPLY,
  /** An apply that only destroys, so like INSPECT it makes do with what state has. */
  DESTROY;

  boolean isApplying() {
    return this == APPLY || this == DESTROY;
  }

  boolean isLenient() {
    return this == INSPECT || this == DESTROY;
  }

  boolean isAbstract() {
    return this == VALIDATE || this == TRACE;
  }

  boolean needsKnownInstances() {
    return this == PLAN || this == APPLY;
  }
}
