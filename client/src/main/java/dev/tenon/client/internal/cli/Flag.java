package dev.tenon.client.internal.cli;

import org.jspecify.annotations.Nullable;

/**
 * One flag, named without its dash.
 *
 * @param label what help calls the value
 * @param fallback the value when the flag is not given
 * @param help for a refused flag, the reason
 */
record Flag(String name, Kind kind, String label, String fallback, String help) {
  enum Kind {
    TOGGLE,
    VALUE,
    REFUSED
  }

  /** Off unless given as {@code -name} or {@code -name=true}. */
  static Flag toggle(String name, String help) {
    return new Flag(name, Kind.TOGGLE, "", "false", help);
  }

  /** On unless given as {@code -name=false}. */
  static Flag onByDefault(String name, String help) {
    return new Flag(name, Kind.TOGGLE, "false", "true", help);
  }

  /** Given as {@code -name=value} or {@code -name value}, any number of times. */
  static Flag value(String name, String label, String help) {
    return new Flag(name, Kind.VALUE, label, "", help);
  }

  /** A flag of Terraform's that Tenon does not have. */
  static Flag refused(String name, String reason) {
    return new Flag(name, Kind.REFUSED, "", "", reason);
  }

  Flag orElse(String value) {
    return new Flag(name, kind, label, value, help);
  }

  @Override
  public String toString() {
    return "-" + name;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Flag that
        && name.equals(that.name)
        && kind == that.kind
        && label.equals(that.label)
        && fallback.equals(that.fallback)
        && help.equals(that.help);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
