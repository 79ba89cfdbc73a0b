package dev.tenon.client.internal.engine.schedule;

/** The result of work that has none. */
public enum Done {
  DONE
}
