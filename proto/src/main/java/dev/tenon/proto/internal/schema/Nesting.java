package dev.tenon.proto.internal.schema;

/** How many objects a nested block or nested attribute holds, and how they are arranged. */
public enum Nesting {
  SINGLE,
  /** Like SINGLE, but never null. Only blocks have it. */
  GROUP,
  LIST,
  SET,
  MAP
}
