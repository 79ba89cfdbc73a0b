package dev.tenon.client.internal.address;

import org.jspecify.annotations.Nullable;

/** A resource block's name inside its module: {@code data.local_file.notice}. */
public record Resource(Mode mode, String type, String name) implements Comparable<Resource> {
  /** In the order in which they are listed. */
  public enum Mode {
    DATA,
    EPHEMERAL,
    MANAGED
  }

  @Override
  public int compareTo(Resource other) {
    int order = mode.compareTo(other.mode);
    if (order == 0) {
      order = type.compareTo(other.type);
    }
    return order == 0 ? name.compareTo(other.name) : order;
  }

  @Override
  public String toString() {
    String prefix = mode == Mode.MANAGED ? "" : mode == Mode.DATA ? "data." : "ephemeral.";
    return prefix + type + "." + name;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Resource that
        && mode == that.mode
        && type.equals(that.type)
        && name.equals(that.name);
  }

  /** By ordinal, so that the order of a hash map is the same in every run. */
  @Override
  public int hashCode() {
    return 31 * (31 * mode.ordinal() + type.hashCode()) + name.hashCode();
  }
}
