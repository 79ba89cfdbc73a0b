package dev.tenon.client.internal.plan;

/** What a plan aims at. */
public enum PlanMode {
  NORMAL,
  DESTROY,
  REFRESH_ONLY
}
