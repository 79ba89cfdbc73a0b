package dev.tenon.value;

/** A value does not suit what was asked of it. The message never holds a marked value. */
public final class ValueException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Path path;

  /** A problem with the value as a whole. */
  public ValueException(String message) {
    this(Path.ROOT, message);
  }

  /** A problem with the part of the value at {@code path}. */
  public ValueException(Path path, String message) {
    super(message);
    this.path = path;
  }

  /** Where in the value the problem is. */
  public Path path() {
    return path;
  }
}
