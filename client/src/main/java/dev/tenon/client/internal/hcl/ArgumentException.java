package dev.tenon.client.internal.hcl;

/** A function refuses its arguments. The message is a clause with no marked value in it. */
public final class ArgumentException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int index;
  private final String parameter;

  /** Blames the argument at {@code index}, from 0. One past the last means that it is missing. */
  public ArgumentException(int index, String message) {
    this(index, "", message);
  }

  /** The same, naming the parameter. */
  public ArgumentException(int index, String parameter, String message) {
    super(message, null, false, false);
    this.index = index;
    this.parameter = parameter;
  }

  public int index() {
    return index;
  }

  /** The parameter's name, or "". */
  public String parameter() {
    return parameter;
  }
}
