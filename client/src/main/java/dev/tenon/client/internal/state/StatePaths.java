package dev.tenon.client.internal.state;

/**
 * The options {@code -state}, {@code -state-out} and {@code -backup}, as typed. Each is "" if it is
 * not given, and a backup of "-" means none.
 */
public record StatePaths(String state, String stateOut, String backup) {
  public static final StatePaths DEFAULT = new StatePaths("", "", "");
}
